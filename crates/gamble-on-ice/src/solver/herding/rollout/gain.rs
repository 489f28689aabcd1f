//! The greedy evaluation of a rock: a first-order estimate of how much value it adds.
//!
//! The cells behind a rock stop just before it instead of at the segment's far end. That gains a
//! quarter of their probability times the difference in value between the two stops.
//!
//! One rock costs the length of the segments through it.

use super::values::ValuedGame;
use crate::solver::chain::rink::{Axis, Run};
use grid_core::CellIndex;

/// What a rock pays in value for a unit of probability whose slide it stops. Stranded probability has no
/// value to lose, and this keeps rocks from spreading it while other cells are free.
pub const STOPPING_COST: f32 = 1e-9;

/// The gain of one rock, less `crush_cost` for each unit of probability that it crushes.
pub fn gain(state: &ValuedGame, rock: CellIndex, crush_cost: f32) -> f32 {
    let [horizontal, vertical] = Axis::BOTH.map(|axis| gain_along(state, rock, axis));
    horizontal + vertical - crush_cost * state.game.probability(rock)
}

/// What a rock gains from the slides along one axis.
#[inline]
fn gain_along(state: &ValuedGame, rock: CellIndex, axis: Axis) -> f32 {
    let whole = state.game.rink.run(rock, axis);
    let gain = |part: Run, new_stop, old_stop| {
        let probability: f32 = part.cells().map(|cell| state.game.probability(cell)).sum();
        // A cell has half the value of each of its segments, and the two stops share one.
        let [new, old] = [new_stop, old_stop].map(|stop| state.segment_value(stop, axis.other()));
        0.25 * probability * (0.5 * (new - old) - STOPPING_COST)
    };
    let (before, after) = (rock - whole.step, rock + whole.step);
    gain(Run { last: before, ..whole }, before, whole.last)
        + gain(Run { first: after, ..whole }, after, whole.first)
}
