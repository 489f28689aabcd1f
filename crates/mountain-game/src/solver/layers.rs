//! Boards whose links would not fit in memory. The upper layer of such a board gets only a path
//! cover, and the lower layer is searched as a board of its own.

use super::search::{COVER_SHARE, Search};
use super::{answer::Answer, path_cover, plan};
use crate::{Input, Output};
use grid_core::{Budget, PaddedLayout, Pos};

/// The most entries in the per-block arrays, at 11 bytes each. It keeps any board under 1,024 MiB.
const MAX_ENTRIES: usize = 12_000_000;

/// The blocks above some level as a board, and the rest; `None` if the whole board fits.
pub fn split(input: &Input) -> Option<[Input; 2]> {
    let most_levels = MAX_ENTRIES / PaddedLayout::of(input.heights()).cell_count();
    let levels = most_levels.min(input.tallest().into()) as u16;
    (levels < input.tallest()).then(|| {
        let upper = input.map_heights(|height| height.saturating_sub(levels));
        [upper, input.map_heights(|height| height.min(levels))]
    })
}

/// An answer for one layer after the other, which is no worse than any that `whole` has already.
pub fn best_answer([upper, lower]: &[Input; 2], whole: Search, budget: &mut Budget) -> Answer {
    let Search { fewest_moves, mut rng, report, best: start, .. } = whole;
    let (upper_start, lower_start) =
        start.as_ref().map(|start| split_answer(start, upper, lower)).unzip();
    let upper_share = upper.blocks() as f64 / (upper.blocks() + lower.blocks()) as f64;
    let cover = budget.with_share(COVER_SHARE * upper_share, |budget| {
        path_cover::answer(upper, 0, &mut rng, budget)
    });
    let mut answer = cover.or_better(upper_start);
    let fewest_moves = fewest_moves.saturating_sub(answer.moves);
    let report = &|moves, budget: &Budget| report(answer.moves + moves, budget);
    let search = Search { input: lower, fewest_moves, rng, report, best: lower_start };
    let rest = plan::best_answer(search, budget);
    answer.steps.extend(rest.steps);
    answer.moves += rest.moves;
    answer.or_better(start)
}

fn split_answer(whole: &Answer, upper: &Input, lower: &Input) -> (Answer, Answer) {
    let mut left_above = upper.heights().clone();
    let is_upper = |&pos: &Pos| {
        let height = left_above[pos];
        left_above[pos] = height.saturating_sub(1);
        height > 0
    };
    let judged = |layer: &Input, steps: Vec<Pos>| {
        Answer::new(layer, &Output::from(steps)).expect("a layer of a legal answer is legal")
    };
    let (upper_steps, lower_steps) = whole.steps.iter().copied().partition(is_upper);
    (judged(upper, upper_steps), judged(lower, lower_steps))
}
