//! The traits through which tools drive any problem.

use crate::{InputError, Options, ParseError, Pos, Violation};
use std::{fmt, str::FromStr, time::Duration};

/// A score or bound, in the form that its contest uses.
///
/// ```
/// assert_eq!(grid_core::Score::Decimal(0.8975979).points(), 897_598);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
}

/// A contest problem whose answer is a list of cells. Higher scores win.
pub trait Problem: 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// One line on what is to be solved.
    const SUMMARY: &'static str;
    /// The contest's limit for one case.
    const TIME_LIMIT: Duration;
    /// What [`parameter`](Problem::parameter) measures.
    const PARAMETER: &'static str;
    /// How many numbers an answer has before its first cell.
    const HEADER_WORDS: usize = 0;
    /// The number of the first row and column in an answer's text.
    const ORIGIN: usize = 0;
    /// Whether one failed case makes the contest's total zero.
    const FAILURE_ZEROES_TOTAL: bool = false;

    /// A validated input.
    type Input: FromStr<Err = ParseError> + fmt::Display + Send + Sync;
    /// An answer, legal or not.
    type Output: FromStr<Err = ParseError> + fmt::Display + From<Vec<Pos>>;
    /// The rules that an answer can break.
    type Rule: fmt::Display;

    /// A legal answer, as good as `options` allow.
    fn solve(input: &Self::Input, options: &Options) -> Self::Output;

    /// The answer's score, or the first rule that it breaks.
    fn score(input: &Self::Input, output: &Self::Output) -> Result<Score, Violation<Self::Rule>>;

    /// A score that no legal answer exceeds.
    fn bound(input: &Self::Input) -> Score;

    /// The figure that most affects how hard an input is.
    fn parameter(input: &Self::Input) -> f64;

    /// No legal answer lists more cells than this.
    fn longest_answer(input: &Self::Input) -> usize;

    /// Time to leave for scoring an answer, if that takes longer than printing it.
    fn scoring_time(_input: &Self::Input) -> Duration {
        Duration::ZERO
    }

    /// A remark on an input that is valid but may not be what its author meant.
    fn caution(_input: &Self::Input) -> Option<String> {
        None
    }
}

/// Departures from the contest's distribution of inputs. The default has none.
///
/// ```
/// let shape = grid_core::Shape::default().with_size(20).with_density(0.1);
/// assert_eq!(shape.size(), Some(20));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    size: Option<usize>,
    density: Option<f64>,
}

impl Shape {
    /// Fixes the side of the board.
    #[must_use]
    pub fn with_size(self, size: usize) -> Shape {
        Shape { size: Some(size), ..self }
    }

    /// Fixes the share of cells that hold something: a rock, a tree or a mountain.
    #[must_use]
    pub fn with_density(self, density: f64) -> Shape {
        Shape { density: Some(density), ..self }
    }

    /// The side of the board, if it is fixed.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    /// How many of `cells` hold something, if the density is fixed. It must be from 0 to 1.
    pub fn occupied(&self, cells: usize) -> Result<Option<usize>, InputError> {
        match self.density {
            Some(density) if !(0.0..=1.0).contains(&density) => Err(InputError::OutOfRange(
                format!("the density is {density}, but must be from 0 to 1"),
            )),
            density => Ok(density.map(|density| (density * cells as f64).round() as usize)),
        }
    }
}

/// A problem that can make its own inputs.
pub trait Generate: Problem {
    /// The input for `seed`: the same on every machine and in every release.
    fn generate(seed: u64, shape: &Shape) -> Result<Self::Input, InputError>;
}

/// A problem that can be pictured. The `cells` are an answer up to its first fault, if any.
pub trait Draw: Problem {
    /// JavaScript that defines `makePlayer(inputText, cells)` for the workbench's page.
    const PLAYER: &'static str;

    /// The board's rows and columns.
    fn extent(input: &Self::Input) -> (usize, usize);

    /// SVG elements in which a cell is one unit, and a line that explains them.
    fn still(input: &Self::Input, cells: &[Pos]) -> (String, String);

    /// The cell at which a rule was broken.
    fn culprit(rule: &Self::Rule) -> Option<Pos>;
}

/// A crate's name as code spells it, and its files as paths below `src` with their text.
pub type Sources = (&'static str, &'static [(&'static str, &'static str)]);

/// A problem whose solver can be flattened into one file for a judge.
pub trait Bundle: Problem {
    /// The most bytes of source that the judge takes.
    const SOURCE_LIMIT: usize;
    /// The problem's own crate, then those that it needs without its default features.
    const SOURCES: &'static [Sources];
}

/// Lists files beside the calling one as [`Sources`] of the calling crate.
#[macro_export]
macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        (env!("CARGO_CRATE_NAME"), &[$(($path, include_str!($path))),*])
    };
}
