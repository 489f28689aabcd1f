//! One rollout that the search has planned.
//!
//! Invariant: a task without an incumbent always gives a game, even when the budget runs out.

use super::rollout::{pruning::Pruning, weights::Weights};
use super::{rollout::Rollout, trap::Trap};
use crate::solver::chain::{rink::Rink, simulation::Simulation};
use crate::solver::cost::{self, TURNS_PER_CLOCK_READ};
use crate::solver::order::Order;
use grid_core::{Budget, CellIndex, Rng};

/// A rollout's order, with the trap that it herds the robot into.
pub struct HerdedOrder {
    pub trap: Trap,
    pub order: Order,
    /// Its last `Forecast::outlook`.
    pub outlook: f64,
}

impl HerdedOrder {
    /// Its rocks in so many turns, or up to the first behind the trap's gate, which a child needs open.
    pub fn first_rocks(&self, turns: usize) -> &[CellIndex] {
        let rocks = &self.order.rocks[..turns];
        let is_inside = |&rock: &CellIndex| rock != self.trap.gate && self.trap.contains(rock);
        &rocks[..rocks.iter().position(is_inside).unwrap_or(turns)]
    }
}

pub struct RolloutTask {
    pub trap: Trap,
    /// Rocks to replay before the greedy choice takes over.
    pub prefix: Vec<CellIndex>,
    pub weights: Weights,
    pub pruning: Pruning,
    pub rng: Rng,
}

impl RolloutTask {
    /// Plays the game. Gives up if the budget runs out, if the robot cannot reach the trap, or if the game
    /// looks unable to beat the incumbent.
    pub fn play(mut self, rink: &Rink, budget: &mut Budget) -> Option<HerdedOrder> {
        let must_finish = self.pruning.incumbent.is_none();
        if budget.is_spent() && !must_finish {
            return None;
        }
        let mut rollout = Rollout::new(rink, self.trap, self.weights);
        let mut next_clock_read = 0;
        while rollout.state.game.free_left > 0 {
            let turn = rollout.state.game.rocks.len();
            if turn >= next_clock_read {
                next_clock_read = turn + TURNS_PER_CLOCK_READ;
                let is_greedy = turn >= self.prefix.len() && rollout.is_herding();
                let turn_nanos = if is_greedy {
                    rollout.greedy_turn_nanos()
                } else {
                    cost::turn_nanos(&rollout.state.game)
                };
                budget.charge(TURNS_PER_CLOCK_READ * turn_nanos);
                if budget.is_spent() || rollout.is_cut_off {
                    return must_finish.then(|| finish_unsimulated(rollout.state.game, self.trap));
                }
            }
            if turn == self.prefix.len() {
                budget.charge(rollout.prepare());
            }
            match self.prefix.get(turn) {
                Some(&rock) => rollout.state.play(rock),
                None => rollout.step(&mut self.rng),
            }
            let (turns, forecast) = (rollout.state.game.rocks.len(), rollout.forecast);
            if self.pruning.is_hopeless(turns, rollout.state.game.loss, forecast) {
                return None;
            }
        }
        let Simulation { rocks, loss, .. } = rollout.state.game;
        let is_better = self.pruning.incumbent.is_none_or(|incumbent| loss < incumbent);
        let (order, outlook) = (Order { rocks, loss }, rollout.forecast.outlook);
        is_better.then_some(HerdedOrder { trap: self.trap, order, outlook })
    }
}

/// Ends a game without playing it: the emptiest cells first, and all later earnings counted lost.
fn finish_unsimulated(mut game: Simulation, trap: Trap) -> HerdedOrder {
    let rest = game.fullest_first();
    let alive: f32 = rest.iter().map(|&cell| game.probability(cell)).sum();
    game.rocks.extend(rest.into_iter().rev());
    let loss = game.loss + f64::from(alive) * (game.free_left - 1) as f64;
    HerdedOrder { trap, order: Order { rocks: game.rocks, loss }, outlook: loss }
}
