//! Traps: places that the robot can enter but not leave, ranked by a heuristic.
//!
//! ```text
//!     W G W          E  an end          M  the middle          G  the gate, which stays free
//!   W E M E W        W  a wall, which is a rock or must become one
//!     W W W
//! ```
//!
//! The robot enters in the middle, slides to an end, and then shuttles between the ends without
//! ever stopping on the middle again. The last three rocks fall on the empty middle and the ends.
//!
//! Only a trap three cells long can reach the bound. A longer one must be filled while the robot
//! shuttles in it, which costs about 100 points. Ranking all traps takes one pass and a sort.

use crate::solver::chain::rink::{Axis, Rink, Segment};
use grid_core::CellIndex;

/// The lowest rank is tried first, and a missing wall adds 1. One on which the robot can stop adds this, as it must
/// be emptied before it can be built, and that often fails.
const BUSY_WALL_PENALTY: f32 = 8.0;
/// The rank taken off per logarithm of the cells that feed the line through the gate.
const FEEDER_BONUS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    pub middle: CellIndex,
    pub gate: CellIndex,
    /// The distances to the next cell along the trap and across it.
    along: usize,
    across: usize,
}

impl Trap {
    /// Every possible trap, the easiest to build first. A rink with none gets traps of one cell.
    pub fn candidates(rink: &Rink) -> Vec<Trap> {
        let mut ranked = Vec::new();
        for middle in rink.free_cells() {
            for axis in Axis::BOTH {
                let (along, across) = (rink.step(axis), rink.step(axis.other()));
                for gate in [middle + across, middle - across] {
                    let trap = Trap { middle, gate, along, across };
                    ranked.extend(trap.rank(rink, axis).map(|rank| (rank, trap)));
                }
            }
        }
        if ranked.is_empty() {
            let single = |middle| Trap { middle, gate: middle, along: 0, across: 0 };
            return rink.free_cells().map(single).collect();
        }
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        ranked.into_iter().map(|(_, trap)| trap).collect()
    }

    /// How hard the trap looks to build and to feed, or `None` if an end or the gate is a rock.
    fn rank(self, rink: &Rink, axis: Axis) -> Option<f32> {
        if !(rink.is_free(self.gate) && self.ends().into_iter().all(|end| rink.is_free(end))) {
            return None;
        }
        let missing_walls = self.walls().into_iter().filter(|&wall| rink.is_free(wall));
        let wall_cost = |wall| if rink.stops[wall] == [0; 2] { 1.0 } else { BUSY_WALL_PENALTY };
        // The feeders are the cells from which one slide can end on the line through the gate.
        let is_beyond_gate = |cell: &CellIndex| cell.cmp(&self.gate) == self.gate.cmp(&self.middle);
        let approach = rink.run(self.gate, axis.other()).cells().filter(is_beyond_gate);
        let feeders: usize = approach.map(|cell| rink.run(cell, axis).cells().count() - 1).sum();
        // A trap without feeders ranks low, but not last, as later rocks can make some.
        let feeding = (feeders as f32 + 0.01).ln();
        Some(missing_walls.map(wall_cost).sum::<f32>() - FEEDER_BONUS * feeding)
    }

    pub fn ends(self) -> [CellIndex; 2] {
        [self.middle - self.along, self.middle + self.along]
    }

    /// The segments through its two ends.
    #[inline]
    pub fn segments(self, rink: &Rink) -> [Segment; 4] {
        let [[a, b], [c, d]] = self.ends().map(|end| rink.segments(end));
        [a, b, c, d]
    }

    /// Whether `cell` must stay free while the robot is herded.
    pub fn contains(self, cell: CellIndex) -> bool {
        cell == self.middle || cell == self.gate || self.ends().contains(&cell)
    }

    /// The cells that must be rocks. The one opposite the gate is last, as the robot stops beside it.
    pub fn walls(self) -> [CellIndex; 7] {
        let Trap { middle, gate, along, across } = self;
        let [a, b] = self.ends();
        let back = if gate > middle { middle - across } else { middle + across };
        [a - along, b + along, a - across, a + across, b - across, b + across, back]
    }
}
