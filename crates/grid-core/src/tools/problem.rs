//! What a solver's program needs to know of a problem.

use crate::{Options, ParseError, Pos, Solution, Violation};
use std::{fmt, str::FromStr, time::Duration};

/// A score or bound, in the form that its contest uses.
///
/// ```
/// assert_eq!(grid_core::Score::Decimal(0.8975979).points(), 897_598);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// A whole number.
    Points(i64),
    /// A decimal, of which a point is one millionth.
    Decimal(f64),
}

impl Score {
    /// The whole number that runners add up.
    pub fn points(self) -> i64 {
        match self {
            Score::Points(points) => points,
            Score::Decimal(value) => (value * 1e6).round() as i64,
        }
    }

    /// The contest's own figure, unrounded.
    pub fn value(self) -> f64 {
        match self {
            Score::Points(points) => points as f64,
            Score::Decimal(value) => value,
        }
    }
}

/// A contest problem whose answer is a list of cells. Higher scores win.
///
/// Each problem crate has a type that implements it, so one function can serve all of them:
///
/// ```
/// use grid_core::{Options, ParseError, Problem};
/// fn quick_score<P: Problem>(text: &str) -> Result<i64, ParseError> {
///     let solution = P::solve(&text.parse()?, None, &Options::default().effort(10));
///     Ok(solution.map_or(0, |solution| solution.score.points()))
/// }
/// assert_eq!(quick_score::<mountain_game::Mountain>("2 1"), Ok(100_000 - 2));
/// ```
pub trait Problem: 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// One line on what is to be solved.
    const SUMMARY: &'static str;
    /// The contest's limit for one case.
    const TIME_LIMIT: Duration;
    /// How many numbers an answer has before its first cell.
    const HEADER_WORDS: usize = 0;
    /// The number of the first row and column in an answer's text.
    const ORIGIN: usize = 0;

    /// A validated input.
    type Input: FromStr<Err = ParseError> + fmt::Display + Send + Sync;
    /// An answer, legal or not.
    type Output: FromStr<Err = ParseError> + fmt::Display + From<Vec<Pos>>;
    /// The rules that an answer can break.
    type Rule: fmt::Display + fmt::Debug;

    /// A solution that is as good as `options` allow and no worse than `start`, or the first rule that
    /// `start` breaks. A time limit includes the scoring.
    fn solve(
        input: &Self::Input,
        start: Option<&Self::Output>,
        options: &Options,
    ) -> Result<Solution<Self::Output, Score>, Violation<Self::Rule>>;

    /// The answer's score, or the first rule that it breaks.
    fn score(input: &Self::Input, output: &Self::Output) -> Result<Score, Violation<Self::Rule>>;

    /// No legal answer lists more cells than this.
    fn longest_answer(input: &Self::Input) -> usize;

    /// With a shorter time limit, `solve` cannot give even a quick answer to the whole input.
    fn least_solving_time(_input: &Self::Input) -> Duration {
        Duration::ZERO
    }

    /// A warning about an input that is valid but may not be what its author meant.
    fn warning(_input: &Self::Input) -> Option<String> {
        None
    }
}
