//! Partition crossover (Whitley, Hains and Howe, GECCO 2009): each connected difference between two routes is
//! taken from the one that is longer there, in linear time.
//!
//! Invariant: afterwards, the used sides of the best route's component are that route.

use super::state::SearchState;
use crate::graph::pieces::connected_pieces;
use crate::graph::sides::{Length, Sides, length_on, read, write};
use crate::solver::cost::NANOS_PER_SCORED_SQUARE;
use grid_core::{Budget, Grid, Pos};

/// A crossover gives up if its route is still in pieces after undoing differences this many times.
const CROSSOVER_ROUNDS: usize = 4;

/// Crosses the best route with the used sides, or with the route that they have just displaced.
pub fn cross_over(
    state: &mut SearchState,
    squares: &[Pos],
    earlier_best: Vec<Sides>,
    budget: &mut Budget,
) {
    if budget.is_spent() || !state.holds_best(squares) {
        return;
    }
    let best = state.best_sides(squares);
    let donor = if best == earlier_best { read(&state.used, squares) } else { earlier_best };
    write(&mut state.used, squares, &best);
    let mut differences = Grid::filled(state.used.rows(), state.used.cols(), Sides::NONE);
    squares.iter().zip(donor).for_each(|(&pos, sides)| differences[pos] = state.used[pos] ^ sides);
    let flip = |used: &mut Grid<Sides>, difference: &[Pos]| {
        difference.iter().for_each(|&pos| used[pos] = used[pos] ^ differences[pos]);
    };
    let gain = |pos: Pos| (state.used[pos] ^ differences[pos]).length() - state.used[pos].length();
    let mut taken = connected_pieces(&differences, squares);
    taken.retain(|difference| difference.iter().map(|&pos| gain(pos)).sum::<Length>() > 0);
    budget.charge(2 * NANOS_PER_SCORED_SQUARE * squares.len());
    taken.iter().for_each(|difference| flip(&mut state.used, difference));

    // A difference may rely on one that was not taken, and then cuts a piece off.
    for _ in 0..CROSSOVER_ROUNDS {
        if taken.is_empty() || budget.is_spent() {
            break;
        }
        let (mut strays, _) = state.update_best(squares, budget);
        strays.sort_by_cached_key(|piece| length_on(&state.used, piece));
        strays.pop();
        let mut stray_squares = strays.concat();
        stray_squares.sort_unstable();
        let is_stray = |pos: &Pos| stray_squares.binary_search(pos).is_ok();
        let undone = taken.extract_if(.., |difference| difference.iter().any(is_stray));
        if undone.map(|difference| flip(&mut state.used, &difference)).count() == 0 {
            break;
        }
    }
    let best = state.best_sides(squares);
    write(&mut state.used, squares, &best);
}
