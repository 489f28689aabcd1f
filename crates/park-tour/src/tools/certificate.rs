//! The certificate of a whole park, and its check.

use crate::Input;
use crate::bound::{EXACT_EFFORT, MAX_SQUARES_WITHOUT_STRIPS, most_length, proof_limits};
use crate::graph::components::BridgelessComponents;
use crate::graph::sides::{FULL, Length, score_of};
use crate::proof::certificate::finish_and_certify;
use grid_check::Board;
use grid_core::Score;
use grid_core::tools::Certificate;

pub fn board(input: &Input) -> Board<'_, bool> {
    Board { cols: input.trees().cols(), cells: input.trees().cells() }
}

pub fn score_of_length(input: &Input, length: Length) -> Score {
    Score::Decimal(score_of(length, input.free_count()))
}

pub fn certify(input: &Input, on_progress: &dyn Fn(f64)) -> Certificate {
    // The bound, its text, and what the matching proves of each component that it is used on.
    let search_with = |exact_effort| {
        let (mut text, mut proven) = (board(input).header("park"), Vec::new());
        let length = most_length(input, exact_effort, on_progress, &mut |search, budget| {
            finish_and_certify(search, proof_limits(search.matching.len()), budget, &mut text);
            proven.push((search.matching.len(), search.upper_bound));
        });
        (length, text + "end\n", proven)
    };
    let (length, mut text, proven) = search_with(EXACT_EFFORT);
    let matters = |squares: usize| FULL * squares as Length > length;
    let sizes = Vec::from_iter(BridgelessComponents::new(input).components.iter().map(Vec::len));
    let settled =
        proven.iter().filter(|&&(squares, own)| matters(squares) && own <= length).count();
    let rests_on = if sizes[0] > MAX_SQUARES_WITHOUT_STRIPS {
        "strips or an exhaustive search, as a component has over a million squares"
    } else if settled < sizes.into_iter().filter(|&squares| matters(squares)).count() {
        (_, text, _) = search_with(0);
        Certificate::SEARCH
    } else {
        "a search tree that is too large to write"
    };
    Certificate { bound: score_of_length(input, length), text, rests_on }
}
