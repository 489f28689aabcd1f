//! What an answer can do wrong, and how it is counted.

use grid_core::Pos;
use std::fmt;

/// A rule that an answer can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The route has no squares.
    Empty,
    /// The square is outside the park.
    Outside(Pos),
    /// The square holds a tree.
    Tree(Pos),
    /// The square shares no side with the one before it.
    Jump(Pos),
    /// This last square shares no side with the first.
    NotClosed(Pos),
    /// The route leaves the square by the side through which it came.
    UTurn(Pos),
    /// The route uses one of the square's sides again.
    Touch(Pos),
    /// The route goes straight through the square twice.
    Cross(Pos),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pos, fault) = match self {
            Rule::Empty => return f.write_str("the route has no squares"),
            Rule::Outside(pos) => (pos, "is outside the park"),
            Rule::Tree(pos) => (pos, "holds a tree"),
            Rule::Jump(pos) => (pos, "shares no side with the one before"),
            Rule::NotClosed(pos) => (pos, "is the last but shares no side with the first"),
            Rule::UTurn(pos) => (pos, "has a U-turn"),
            Rule::Touch(pos) => (pos, "has the route touch itself"),
            Rule::Cross(pos) => (pos, "has the route cross itself"),
        };
        write!(f, "square {} {} {fault}", pos.row(), pos.col())
    }
}

impl std::error::Error for Rule {}

pub(crate) fn length(straights: usize, turns: usize) -> f64 {
    straights as f64 + turns as f64 * std::f64::consts::FRAC_PI_4
}
