//! What an answer can do wrong, and how it is counted.

use grid_core::Pos;
use std::fmt;

/// A rule that an answer can break. Messages count rows and columns from 1, as answers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The cell is outside the board.
    Outside(Pos),
    /// The cell's height is already 0.
    AlreadyLevel(Pos),
    /// The answer ends, and this is the first cell still above 0.
    NotLevelled(Pos),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pos, fault) = match self {
            Rule::Outside(pos) => (pos, "is outside the board"),
            Rule::AlreadyLevel(pos) => (pos, "is already 0"),
            Rule::NotLevelled(pos) => (pos, "is still above 0 when the answer ends"),
        };
        write!(f, "cell {} {} {fault}", pos.row() + 1, pos.col() + 1)
    }
}

impl std::error::Error for Rule {}

pub(crate) fn points(moves: usize) -> i64 {
    100_000 - moves as i64
}
