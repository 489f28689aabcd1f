//! Value iteration towards the trap. A cell's *value* is the discounted share of the future that a robot starting
//! there spends in the trap.
//!
//! The values are a fixed point that moves with every rock, and each turn's sweeps only approach it.

use crate::solver::chain::kernel;
use crate::solver::chain::rink::{Axis, Rink, Run};
use crate::solver::chain::{kernel::FLOOR, simulation::Simulation};
use crate::solver::herding::stranded::{leads_to_trap, stranded_cells, stranded_loss};
use crate::solver::herding::trap::Trap;
use grid_core::CellIndex;

/// Which segments a sweep covers. The live ones lead to no others, so their values need no others.
#[derive(Clone, Copy)]
pub enum Sweep {
    All,
    Live,
}

pub struct ValuedGame {
    pub game: Simulation,
    pub trap: Trap,
    discount: f32,
    /// Per segment, the mean value of its two ends.
    pub values: Vec<f32>,
    /// Per segment, what a sweep adds to its value. It is `FLOOR` between sweeps.
    rewards: Vec<f32>,
}

impl ValuedGame {
    /// All values are still zero.
    pub fn new(rink: &Rink, trap: Trap, discount: f32) -> ValuedGame {
        let [values, rewards] = [0.0, FLOOR].map(|value| vec![value; rink.segment_capacity()]);
        ValuedGame { game: Simulation::new(rink), trap, discount, values, rewards }
    }

    /// One sweep of value iteration.
    pub fn sweep_values(&mut self, sweep: Sweep) {
        // Half of all slides stay on their segment. The coefficients solve for that self-loop
        // exactly, which halves the number of sweeps needed.
        let discount = self.discount;
        let reward_per_stop = (1.0 - discount) / (2.0 - discount);
        let successor_weight = discount / (4.0 - 2.0 * discount);
        for end in self.trap.ends() {
            for axis in Axis::BOTH {
                let stops = f32::from(self.game.rink.stops[end][axis]);
                self.rewards[self.game.rink.segment(end, axis)] += reward_per_stop * stops;
            }
        }
        let ValuedGame { values, rewards, game: Simulation { rink, live, .. }, .. } = self;
        match sweep {
            Sweep::All => {
                kernel::pull(0..values.len(), values, &rink.successors, rewards, successor_weight)
            }
            Sweep::Live => {
                let latest_first = live.iter().rev();
                kernel::pull(latest_first, values, &rink.successors, rewards, successor_weight)
            }
        }
        for segment in self.trap.segments(&self.game.rink) {
            self.rewards[segment] = FLOOR;
        }
    }

    /// What the stranded probability will lose. Its values are set to zero, as sweeps would bring them down
    /// only slowly.
    pub fn write_off_stranded(&mut self) -> f64 {
        let leads_in = leads_to_trap(&self.game.rink, self.trap);
        let stranded = self.values.iter_mut().zip(&leads_in).filter(|(_, leads_in)| !**leads_in);
        stranded.for_each(|(value, _)| *value = 0.0);
        stranded_loss(&self.game, &stranded_cells(&self.game, &leads_in)).into()
    }

    /// The value of a cell.
    #[inline]
    fn value(&self, cell: CellIndex) -> f32 {
        let [horizontal, vertical] = self.game.rink.segments(cell);
        0.5 * (self.values[horizontal] + self.values[vertical])
    }

    /// The value of sliding from `cell` along `axis`.
    pub fn segment_value(&self, cell: CellIndex, axis: Axis) -> f32 {
        self.values[self.game.rink.segment(cell, axis)]
    }

    /// The probability outside the trap, weighted by its value.
    pub fn probability_on_its_way(&self) -> f32 {
        let in_trap = self.trap.segments(&self.game.rink);
        let outside = self.game.live.iter().filter(|segment| !in_trap.contains(segment));
        // Each cell lies on two segments.
        outside.map(|segment| 0.5 * self.game.after[segment] * self.values[segment]).sum()
    }

    /// Plays a turn. Each part of a split segment starts with the mean value of its ends.
    pub fn play(&mut self, rock: CellIndex) {
        let with_value = |run: Run| (run, 0.5 * (self.value(run.first) + self.value(run.last)));
        let parts = self.game.rink.parts(rock).all().map(|part| part.map(with_value));
        self.game.play(rock);
        self.values.resize(self.game.rink.segment_capacity(), 0.0);
        self.rewards.resize(self.values.len(), FLOOR);
        for (run, value) in parts.into_iter().flatten() {
            self.values[self.game.rink.segment(run.first, run.axis)] = value;
        }
    }
}
