//! The two traits through which the programs drive any problem.

mod chart;
mod judge;
mod problem;

pub use chart::{Bar, Chart};
pub use judge::Judge;
pub use problem::{Problem, Score};

use crate::{Grid, InputError, Pos, Shape, Violation};
use std::{fmt, io};

/// A crate's name as code spells it, and its `src` folder.
pub type Sources = (&'static str, include_dir::Dir<'static>);

/// This crate's own sources, for bundling.
pub const SOURCES: Sources = ("grid_core", include_dir::include_dir!("$CARGO_MANIFEST_DIR/src"));

/// A bound, and the text from which the crate `grid-check` can confirm it.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// The bound.
    pub bound: Score,
    /// The proof.
    pub text: String,
    /// What the bound rests on, if the text proves only a weaker one.
    pub rests_on: &'static str,
}

impl Certificate {
    /// The usual [`rests_on`](Certificate::rests_on).
    pub const SEARCH: &str = "an exhaustive search";
}

/// What `gridlab` needs besides a solver: inputs, a bound, explanations, pictures and sources.
pub trait Tools: Problem {
    /// What [`parameter`](Tools::parameter) measures.
    const PARAMETER: &'static str;
    /// Whether one failed case makes the contest's total zero.
    const FAILURE_ZEROES_TOTAL: bool = false;
    /// Whether checking the bound needs a certificate, or only the input.
    const NEEDS_CERTIFICATE: bool = true;
    /// JavaScript that defines `makePlayer(inputText, cells)` for the pages.
    /// `web/script/types.js` in `grid-pages` describes what it returns.
    const PLAYER: &'static str;
    /// What the contest accepts as a submission.
    const JUDGE: Judge;
    /// The problem's own crate, then those that it needs without its default features.
    const SOURCES: &'static [Sources];

    /// An answer in the problem's own terms. It prints as tables for people.
    type Explanation: fmt::Display;

    /// The input for `seed`, which is the same on every machine and in every release.
    fn generate(seed: u64, shape: &Shape) -> Result<Self::Input, InputError>;

    /// The figure that most affects how hard an input is.
    fn parameter(input: &Self::Input) -> f64;

    /// A score that no legal answer exceeds. If finding it takes long, `on_progress` is told now and
    /// then what share is done.
    fn bound(input: &Self::Input, on_progress: &dyn Fn(f64)) -> Score;

    /// The same bound, with the best proof of it that can be written down.
    fn certify(input: &Self::Input, on_progress: &dyn Fn(f64)) -> Certificate {
        Certificate {
            bound: Self::bound(input, on_progress),
            text: String::new(),
            rests_on: Certificate::SEARCH,
        }
    }

    /// The bound that the crate `grid-check` finds from the text of a certificate, or what is wrong with that.
    fn verify(input: &Self::Input, certificate: &mut dyn io::Read) -> Result<Score, String>;

    /// The answer's score with the same constants as the bound has, so that the two can be equal.
    fn score_as_bounded(
        input: &Self::Input,
        output: &Self::Output,
    ) -> Result<Score, Violation<Self::Rule>> {
        Self::score(input, output)
    }

    /// What a failed case counts as, if a legal answer can score below 0.
    fn failure_score(_input: &Self::Input) -> Option<i64> {
        None
    }

    /// Where an answer's points go, or the first rule that it breaks. It may be unfinished.
    fn explain(
        input: &Self::Input,
        output: &Self::Output,
    ) -> Result<Self::Explanation, Violation<Self::Rule>>;

    /// The problem's own figure for each cell after so many steps, or `None` if the answer has fewer.
    fn board_after(explanation: &Self::Explanation, steps: usize) -> Option<Grid<f64>>;

    /// The explanation as a bar chart.
    fn chart(input: &Self::Input, explanation: &Self::Explanation) -> Chart;

    /// The board's rows and columns.
    fn extent(input: &Self::Input) -> (usize, usize);

    /// SVG elements in which a cell is one unit, and lines that explain them. `cells` is an answer up
    /// to its first fault. If it has one, `rest` holds the faulty cell and the next, as far as they are
    /// on the board.
    fn svg(input: &Self::Input, cells: &[Pos], rest: Option<&[Pos]>) -> (String, String);

    /// The cell at which a rule was broken.
    fn fault_position(rule: &Self::Rule) -> Option<Pos>;
}
