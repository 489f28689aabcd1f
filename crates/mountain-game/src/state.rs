//! A game that a solver can play and take back.

use crate::{Input, Output, Rule, board::Board, rules::points};
use grid_core::{Grid, Pos};
use std::{mem, sync::Arc};

/// The steps are kept in chunks of whole moves, each with at least this many steps.
const CHUNK_STEPS: usize = 256;

/// A board, and the steps that have led to it. A step lowers one cell. It continues the move under way if
/// the rules allow that, and otherwise starts a new one. Clones share their earlier steps, so a clone costs
/// little more than its heights.
///
/// ```
/// use mountain_game::{Pos, State};
/// let mut state = State::new(&"2 1".parse()?);
/// state.apply(Pos::new(0, 0))?;
/// assert_eq!(Vec::from_iter(state.onward_steps()), [Pos::new(0, 1)]);
/// state.apply(Pos::new(0, 1))?;
/// assert_eq!((state.moves(), state.current_move().len()), (1, 2));
/// assert_eq!(state.undo(), Some(Pos::new(0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    board: Board,
    /// The latest chunk, which is empty only before the first step, and the chunks before it.
    steps: Vec<Pos>,
    earlier: Arc<Vec<Arc<Vec<Pos>>>>,
    blocks_left: usize,
}

impl State {
    /// The board before the first move.
    pub fn new(input: &Input) -> State {
        let (steps, earlier) = Default::default();
        State { board: Board::new(input), steps, earlier, blocks_left: input.blocks() }
    }

    /// The cells above 0, in row-major order.
    pub fn legal_steps(&self) -> impl Iterator<Item = Pos> + use<'_> {
        self.board.raised_cells()
    }

    /// The legal steps that would continue the move under way. There are four at most.
    pub fn onward_steps(&self) -> impl Iterator<Item = Pos> + use<'_> {
        let neighbours =
            self.steps.last().into_iter().flat_map(|&last| self.board.heights.neighbours(last));
        neighbours.filter(|&pos| self.board.heights[pos] > 0 && self.board.continues(pos))
    }

    /// Lowers a cell, in amortised constant time. An illegal step changes nothing.
    #[inline]
    pub fn apply(&mut self, pos: Pos) -> Result<(), Rule> {
        let moves = self.board.moves;
        self.board.lower(pos)?;
        self.blocks_left -= 1;
        if self.steps.len() >= CHUNK_STEPS && self.board.moves > moves {
            Arc::make_mut(&mut self.earlier).push(mem::take(&mut self.steps).into());
        }
        self.steps.push(pos);
        Ok(())
    }

    /// Takes back the latest step in amortised constant time, and returns it, if there is one.
    #[inline]
    pub fn undo(&mut self) -> Option<Pos> {
        let pos = self.steps.pop()?;
        self.blocks_left += 1;
        if self.steps.is_empty() && !self.earlier.is_empty() {
            self.steps = Arc::unwrap_or_clone(Arc::make_mut(&mut self.earlier).pop()?);
        }
        self.board.raise(pos, self.steps.last().copied());
        Some(pos)
    }

    /// The heights now.
    pub fn heights(&self) -> &Grid<u16> {
        &self.board.heights
    }

    /// The number of moves so far, counting the one under way.
    pub fn moves(&self) -> usize {
        self.board.moves
    }

    /// The cells of the move under way. Finding them takes time linear in their number.
    pub fn current_move(&self) -> &[Pos] {
        // A move never returns to a cell, so it still runs one level down with every step.
        let descends = |&a: &Pos, &b: &Pos| {
            a.direction_to(b).is_some() && self.board.heights[a] == self.board.heights[b] + 1
        };
        self.steps.chunk_by(descends).next_back().unwrap_or_default()
    }

    /// 100,000 less the moves so far, which is the contest's score once the game is finished.
    pub fn score(&self) -> i64 {
        points(self.board.moves)
    }

    /// Whether every cell is at 0.
    pub fn is_finished(&self) -> bool {
        self.blocks_left == 0
    }

    /// The steps so far.
    pub fn output(&self) -> Output {
        let chunks = self.earlier.iter().map(|chunk| &**chunk).chain([&self.steps]);
        Vec::from_iter(chunks.flatten().copied()).into()
    }
}
