//! The optimum of a tiny board, by dynamic programming over every board that can arise from it.
//!
//! A *state* is such a board, written as a number with one digit for the height of each stack. A step
//! makes the number smaller, so the table is filled from 0 upwards. Time and memory are the number of
//! states times the number of stacks. It is tested against brute force.

use crate::Input;
use grid_core::Pos;

/// A table of so many entries takes about a tenth of a second to fill.
const MAX_ENTRIES: usize = 8_000_000;

/// A cell that starts above 0.
struct Stack {
    pos: Pos,
    /// The number of heights that it can have, and what one of its blocks adds to a state.
    radix: usize,
    place_value: usize,
    /// Indices of other stacks.
    neighbours: Vec<usize>,
}

impl Stack {
    fn height(&self, state: usize) -> usize {
        state / self.place_value % self.radix
    }
}

struct Table {
    stacks: Vec<Stack>,
    /// Per state, the fewest moves that level it.
    moves: Vec<u16>,
    /// Per state and stack, the fewest moves after one that goes on by lowering that stack.
    later_moves: Vec<u16>,
}

/// The size of the table, unless it is too large to fill.
pub fn entries(input: &Input) -> Option<usize> {
    stacks(input).map(|(stacks, states)| states * stacks.len())
}

/// The steps of a best answer and its moves, unless the table is too large to fill.
pub fn optimum(input: &Input) -> Option<(Vec<Pos>, usize)> {
    let (stacks, states) = stacks(input)?;
    Some(Table::new(stacks, states).answer())
}

/// The stacks and the number of states, unless their table is too large to fill.
fn stacks(input: &Input) -> Option<(Vec<Stack>, usize)> {
    let heights = input.heights();
    let (mut stacks, mut states) = (Vec::<Stack>::new(), 1);
    for pos in heights.positions().filter(|&pos| heights[pos] > 0) {
        let (index, radix) = (stacks.len(), usize::from(heights[pos]) + 1);
        let touches = |&other: &usize| stacks[other].pos.direction_to(pos).is_some();
        let neighbours: Vec<usize> = (0..index).filter(touches).collect();
        neighbours.iter().for_each(|&other| stacks[other].neighbours.push(index));
        stacks.push(Stack { pos, radix, place_value: states, neighbours });
        states = states.checked_mul(radix).filter(|&states| states <= MAX_ENTRIES)?;
    }
    (states * stacks.len() <= MAX_ENTRIES).then_some((stacks, states))
}

impl Table {
    fn new(stacks: Vec<Stack>, states: usize) -> Table {
        let count = stacks.len();
        let mut table =
            Table { stacks, moves: vec![0; states], later_moves: vec![u16::MAX; states * count] };
        let mut heights = vec![0; count];
        for state in 1..states {
            for (height, stack) in heights.iter_mut().zip(&table.stacks) {
                *height = stack.height(state);
            }
            for stack in (0..count).filter(|&stack| heights[stack] > 0) {
                let (later_moves, _) = table.after_lowering(state, stack, |other| heights[other]);
                table.later_moves[state * count + stack] = later_moves;
            }
            table.moves[state] = 1 + table.later_moves[state * count + table.best_start(state)];
        }
        table
    }

    /// The stack on which a best move starts.
    fn best_start(&self, state: usize) -> usize {
        let count = self.stacks.len();
        let later_moves = |&stack: &usize| self.later_moves[state * count + stack];
        (0..count).min_by_key(later_moves).expect("a state above 0 has a stack")
    }

    /// The fewest moves after one that lowers `stack` in `state`, and where that one then goes on.
    fn after_lowering(
        &self,
        state: usize,
        stack: usize,
        height: impl Fn(usize) -> usize,
    ) -> (u16, Option<usize>) {
        let next_state = state - self.stacks[stack].place_value;
        let mut best = (self.moves[next_state], None);
        for &next in &self.stacks[stack].neighbours {
            // A level stack has no entry, which counts as very many moves.
            let later_moves = self.later_moves[next_state * self.stacks.len() + next];
            if height(next) + 1 == height(stack) && later_moves < best.0 {
                best = (later_moves, Some(next));
            }
        }
        best
    }

    fn answer(&self) -> (Vec<Pos>, usize) {
        let mut state = self.moves.len() - 1;
        let moves = self.moves[state].into();
        let (mut steps, mut onward) = (Vec::new(), None);
        while state > 0 {
            let stack = onward.unwrap_or_else(|| self.best_start(state));
            steps.push(self.stacks[stack].pos);
            (_, onward) =
                self.after_lowering(state, stack, |other| self.stacks[other].height(state));
            state -= self.stacks[stack].place_value;
        }
        (steps, moves)
    }
}
