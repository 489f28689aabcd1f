//! Pictures of any problem.

use crate::{Chart, Pos, Problem};

/// A problem that can be pictured. The `cells` are an answer up to its first fault, if any.
pub trait Draw: Problem {
    /// JavaScript that defines `makePlayer(inputText, cells)` for the workbench's pages.
    /// `vis/script/types.js` in `grid-workbench` describes what it returns.
    const PLAYER: &'static str;

    /// The board's rows and columns.
    fn extent(input: &Self::Input) -> (usize, usize);

    /// SVG elements in which a cell is one unit, and a line that explains them.
    #[doc(alias = "svg")]
    fn still(input: &Self::Input, cells: &[Pos]) -> (String, String);

    /// The same for an illegal answer. `rest` is the faulty cell and the next, as far as they are on
    /// the board. By default they are not drawn.
    fn broken_still(input: &Self::Input, cells: &[Pos], _rest: &[Pos]) -> (String, String) {
        Self::still(input, cells)
    }

    /// Where a legal answer's points go.
    fn chart(_input: &Self::Input, _output: &Self::Output) -> Option<Chart> {
        None
    }

    /// The cell at which a rule was broken.
    #[doc(alias = "fault_position")]
    fn culprit(rule: &Self::Rule) -> Option<Pos>;
}
