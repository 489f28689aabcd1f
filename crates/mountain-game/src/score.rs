//! The judge. It uses none of the solver's code. The solver and the bound use its `points`, and the
//! solver has it judge starts and finished answers.

use crate::{Input, Output};
use grid_core::{Pos, Violation};
use std::fmt;

/// A rule that an answer can break. Messages count rows and columns from 1, as answers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The contest's score: 100,000 less the moves, so negative on a large enough board.
pub fn score(input: &Input, output: &Output) -> Result<i64, Violation<Rule>> {
    count_moves(input, output).map(points)
}

pub(crate) fn count_moves(input: &Input, output: &Output) -> Result<usize, Violation<Rule>> {
    let mut moves = 0;
    replay(input, output, |_, starts_move| moves += usize::from(starts_move))?;
    Ok(moves)
}

pub(crate) fn points(moves: usize) -> i64 {
    100_000 - moves as i64
}

/// Calls `lowered` for each legal step, saying whether it starts a move.
pub(crate) fn replay(
    input: &Input,
    output: &Output,
    mut lowered: impl FnMut(Pos, bool),
) -> Result<(), Violation<Rule>> {
    let mut heights = input.heights().clone();
    let mut previous: Option<Pos> = None;
    for (step, &pos) in output.cells().iter().enumerate() {
        let height = match heights.get(pos) {
            None => return Err(Violation::new(step, Rule::Outside(pos))),
            Some(0) => return Err(Violation::new(step, Rule::AlreadyLevel(pos))),
            Some(&height) => height,
        };
        let continues = previous.is_some_and(|previous| {
            previous.row().abs_diff(pos.row()) + previous.col().abs_diff(pos.col()) == 1
                && heights[previous] == height
        });
        lowered(pos, !continues);
        heights[pos] -= 1;
        previous = Some(pos);
    }
    match heights.positions().find(|&pos| heights[pos] > 0) {
        Some(pos) => Err(Violation::new(output.cells().len(), Rule::NotLevelled(pos))),
        None => Ok(()),
    }
}
