//! Explanations of any problem's answers.

use crate::{Grid, Problem, Violation};
use std::fmt;

/// A problem whose scorer can say where an answer's points went.
pub trait Explain: Problem {
    /// An answer in the problem's own terms. It prints as tables for people.
    type Explanation: fmt::Display;

    /// The explanation, or the first rule that the answer breaks.
    fn explain(
        input: &Self::Input,
        output: &Self::Output,
    ) -> Result<Self::Explanation, Violation<Self::Rule>>;

    /// The problem's own figure for each cell after so many steps, or `None` if the answer has fewer.
    fn board_after(explanation: &Self::Explanation, steps: usize) -> Option<Grid<f64>>;
}
