//! A pruned depth-first search for what the first-order gain misses: a rock that cuts a region off
//! from the trap.
//!
//! Any way to the trap that a rock breaks ends on one of the four parts that the rock leaves, so it is
//! enough to search forwards from those. Values rise towards the trap, so a search may stop at a
//! segment worth more than both that the rock splits: from there, a way leads on that avoids them. That
//! usually happens within a few segments; at worst, a search visits them all. A test seals a room.

use super::values::ValuedGame;
use crate::solver::chain::rink::{Axis, Parts, Run};
use grid_core::CellIndex;

/// Scratch space for the search.
#[derive(Default)]
pub struct CutoffSearch {
    /// Per cell and axis, the number of the latest search that reached a run starting there.
    seen_by: Vec<[u32; 2]>,
    searches: u32,
    stack: Vec<Run>,
}

/// The rink as it would be with one more rock.
struct WithRock<'a> {
    state: &'a ValuedGame,
    rock: CellIndex,
    hope: f32,
    parts: Parts,
}

impl WithRock<'_> {
    fn is_split(&self, cell: CellIndex, axis: Axis) -> bool {
        self.state.game.rink.segment(cell, axis) == self.state.game.rink.segment(self.rock, axis)
    }

    #[inline]
    fn run(&self, cell: CellIndex, axis: Axis) -> Option<Run> {
        if !self.is_split(cell, axis) {
            Some(self.state.game.rink.run(cell, axis))
        } else if cell > self.rock {
            self.parts.after[axis]
        } else {
            self.parts.before[axis]
        }
    }

    #[inline]
    fn probability(&self, run: Run) -> f32 {
        if self.is_split(run.first, run.axis) {
            run.cells().map(|cell| self.state.game.probability(cell)).sum()
        } else {
            self.state.game.segment_probability(run.first, run.axis)
        }
    }
}

impl CutoffSearch {
    /// The value-weighted probability in the closed regions that `rock` would leave. `hope` is added
    /// to every value, so that what is stranded already counts too.
    pub fn stranded_by(&mut self, state: &ValuedGame, rock: CellIndex, hope: f32) -> f32 {
        if !state.game.rink.segments(rock).iter().any(|&segment| state.game.live.contains(segment))
        {
            return 0.0;
        }
        self.seen_by.resize(state.game.rink.layout.cell_count(), [0; 2]);
        let rink = WithRock { state, rock, hope, parts: state.game.rink.parts(rock) };
        let [horizontal, vertical] = Axis::BOTH.map(|axis| state.segment_value(rock, axis));
        let safe_value = horizontal.max(vertical);
        let mut stranded = 0.0;
        for part in rink.parts.all().into_iter().flatten() {
            if let Some(enclosed) = self.enclosed(&rink, part, safe_value) {
                // Each cell was counted on both its segments.
                stranded += 0.5 * enclosed;
            }
        }
        stranded
    }

    /// The value-weighted probability on the runs that `start` leads to, or `None` if they include
    /// the trap or one worth more than `safe_value`.
    #[inline]
    fn enclosed(&mut self, rink: &WithRock, start: Run, safe_value: f32) -> Option<f32> {
        let state = rink.state;
        self.searches += 1;
        self.stack.clear();
        self.stack.push(start);
        let mut enclosed = 0.0;
        while let Some(run) = self.stack.pop() {
            let seen_by = &mut self.seen_by[run.first][run.axis];
            if std::mem::replace(seen_by, self.searches) == self.searches {
                continue;
            }
            let value = state.segment_value(run.first, run.axis);
            let mut ends = [run.first, run.last];
            if value > safe_value || ends.iter().any(|end| state.trap.ends().contains(end)) {
                return None;
            }
            enclosed += (value + rink.hope) * rink.probability(run);
            // The more valuable successor goes on top of the stack, as it is likelier to lead out.
            let crossing = run.axis.other();
            if state.segment_value(run.first, crossing) > state.segment_value(run.last, crossing) {
                ends.reverse();
            }
            for end in ends {
                if let Some(next) = rink.run(end, crossing) {
                    self.stack.push(next);
                }
            }
        }
        Some(enclosed)
    }
}
