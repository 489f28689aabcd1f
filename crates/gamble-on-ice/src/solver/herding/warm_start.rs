//! Making a game of a caller's answer, so that the race can edit and replay it like its own.

use super::rollout::pruning::{Pruning, UNAVOIDABLE_LOSS};
use super::rollout::weights::Weights;
use super::task::{HerdedOrder, RolloutTask};
use super::trap::Trap;
use crate::solver::chain::{rink::Rink, simulation::Simulation};
use crate::solver::order::Order;
use crate::{Input, Output, Rule, score::final_state};
use grid_core::{Budget, CellIndex, Violation};

/// The start is played on from each of these shares of its turns, in case only its end is poor.
const KEPT_SHARES: [f64; 4] = [0.75, 0.5, 0.25, 0.1];

/// A caller's answer that the scorer has found legal.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub output: &'a Output,
    pub earnings: f64,
    pub score: i64,
}

impl<'a> Start<'a> {
    pub fn new(input: &Input, output: &'a Output) -> Result<Self, Violation<Rule>> {
        let state = final_state(input, output)?;
        Ok(Start { output, earnings: state.earnings, score: state.score() })
    }

    /// This answer as a game, or a better game that begins like it.
    pub fn best_game(self, rink: &Rink, budget: &mut Budget) -> HerdedOrder {
        let rocks = Vec::from_iter(self.output.cells().iter().map(|&pos| rink.layout.cell(pos)));
        let (trap, loss) = (fullest_trap(rink, &rocks), (rocks.len() - 1) as f64 - self.earnings);
        let mut best =
            HerdedOrder { trap, order: Order { rocks, loss }, outlook: loss - UNAVOIDABLE_LOSS };
        for share in KEPT_SHARES {
            let task = RolloutTask {
                trap: best.trap,
                prefix: best.first_rocks((share * best.order.rocks.len() as f64) as usize).to_vec(),
                weights: Weights::USUAL,
                pruning: Pruning { incumbent: Some(best.order.loss), rival_outlook: None },
                rng: budget.rng(),
            };
            best = task.play(rink, budget).unwrap_or(best);
        }
        best
    }
}

/// The trap whose ends hold most of the robot halfway through a game, with the gate that stays open longest.
fn fullest_trap(rink: &Rink, order: &[CellIndex]) -> Trap {
    let mut turn_of = vec![0; rink.layout.cell_count()];
    (0..).zip(order).for_each(|(turn, &rock)| turn_of[rock] = turn);
    let mut game = Simulation::new(rink);
    order[..order.len() / 2].iter().for_each(|&rock| game.play(rock));
    // Floats that are not negative sort as their bits do.
    let held =
        |trap: &Trap| trap.ends().map(|end| game.probability(end).to_bits()).into_iter().min();
    let traps = Trap::candidates(rink).into_iter();
    traps.max_by_key(|trap| (held(trap), turn_of[trap.gate])).expect("every rink has a trap")
}
