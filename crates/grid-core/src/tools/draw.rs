//! Pictures of any problem.

use crate::{Pos, Problem};

/// A problem that can be pictured. The `cells` are an answer up to its first fault, if any.
pub trait Draw: Problem {
    /// JavaScript that defines `makePlayer(inputText, cells)` for the workbench's page.
    const PLAYER: &'static str;

    /// The board's rows and columns.
    fn extent(input: &Self::Input) -> (usize, usize);

    /// SVG elements in which a cell is one unit, and a line that explains them.
    #[doc(alias = "svg")]
    fn still(input: &Self::Input, cells: &[Pos]) -> (String, String);

    /// The cell at which a rule was broken.
    #[doc(alias = "fault_position")]
    fn culprit(rule: &Self::Rule) -> Option<Pos>;
}
