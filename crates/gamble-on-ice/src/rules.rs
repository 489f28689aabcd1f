//! What an answer can do wrong, and how it is counted.

use grid_core::Pos;
use std::fmt;

/// A rule that an answer can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The cell is outside the rink.
    Outside(Pos),
    /// The cell holds a rock, from the start or from an earlier turn.
    Occupied(Pos),
    /// The answer ends, and this free cell is the first that it misses.
    Missing(Pos),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pos, fault) = match self {
            Rule::Outside(pos) => (pos, "is outside the rink"),
            Rule::Occupied(pos) => (pos, "already holds a rock"),
            Rule::Missing(pos) => (pos, "is still free when the answer ends"),
        };
        write!(f, "cell {} {} {fault}", pos.row(), pos.col())
    }
}

impl std::error::Error for Rule {}

/// The score for these expected earnings on a rink with `free` free cells.
pub(crate) fn points(earnings: f64, free: usize) -> i64 {
    (earnings / (free - 1) as f64 * 1e6).round() as i64
}
