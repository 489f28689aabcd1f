//! Improves any order by simulated annealing, in rounds.
//!
//! A round shuffles the rocks of one region, cools the whole order, and crosses the result with the best
//! order so far. Cooling alone seldom moves a place where the robot ends up, and the crossover keeps
//! whichever regions have gained. Each thread does a round of its own.
//!
//! Invariant: an order is only ever replaced by a better one.

mod batch;
mod board;
mod cooling;
mod region;
#[cfg(test)]
mod tests;
mod window;

use super::chain::rink::Rink;
use super::{cost, order::Order};
use crate::{Input, bound};
use board::Board;
use cooling::{Schedule, cool};
use grid_core::{Budget, Rng};
use std::ops::Range;

/// A cooling reinserts each rock at least so many times.
const MIN_SWEEPS: usize = 15;
/// A larger pocket needs a slower cooling, with a sweep for so many of its cells.
const CELLS_PER_SWEEP: usize = 16;
/// The first temperature, as a share of what the best order loses beyond the bound. No one share suits
/// every rink, so each cooling draws its own.
const START_HEATS: Range<f64> = 0.002..0.02;
/// The last temperature, in turns of loss ÷ the free cells.
const END_HEAT: f64 = 0.03;
/// A cooling leaves this share of the budget for the crossover.
const CROSSOVER_SHARE: f64 = 0.05;
/// Annealing ends after this many rounds without a gain. Only small rinks get there.
const PATIENCE: usize = 1_000;
/// A round that saves less than this share of the loss has only rounded differently.
const ROUNDING_SHARE: f64 = 2e-6;

/// The best order that the budget allows.
pub fn anneal(
    input: &Input,
    rink: &Rink,
    mut best: Order,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Order {
    let (upper_bound, least_loss) = (bound::by_pockets(input), bound::least_loss(input));
    let largest_pocket = bound::pockets(input.rocks()).iter().map(Vec::len).fold(0, usize::max);
    let sweeps = MIN_SWEEPS.max(largest_pocket / CELLS_PER_SWEEP);
    let mut boards = Vec::from_iter((0..budget.threads()).map(|_| Board::new(rink)));
    let (mut round, mut last_gain) = (0, 0);
    while best.score() < upper_bound && round < last_gain + PATIENCE {
        let tasks = boards.iter_mut().enumerate().map(|task| (task, rng.fork())).collect();
        let children = budget.par_map(tasks, |((thread, board), mut rng), budget| {
            let mut rocks = best.rocks.clone();
            if round > 0 {
                region::shuffle(board, &mut rocks, &mut rng);
            }
            let temperatures = temperatures(&best, least_loss, &mut rng, budget);
            let schedule = Schedule { temperatures, sweeps };
            // Reports from several threads would not be in order.
            let incumbent = (thread == 0).then_some(&best);
            let cooled = budget.with_share(1.0 - CROSSOVER_SHARE, |budget| {
                cool(board, rocks, schedule, incumbent, &mut rng, budget)
            })?;
            Some(region::cross(board, [best.clone(), cooled], &mut rng, budget))
        });
        if children.iter().all(Option::is_none) {
            break;
        }
        round += 1;
        let better = children.into_iter().flatten().filter(|child| child.loss < best.loss);
        let merge = |a, b| region::cross(&mut boards[0], [a, b], rng, budget);
        if let Some(child) = better.reduce(merge) {
            if child.loss < best.loss * (1.0 - ROUNDING_SHARE) {
                last_gain = round;
            }
            best = child;
            best.report(budget);
        }
    }
    best
}

/// The first and the last temperature of a cooling.
fn temperatures(best: &Order, least_loss: f64, rng: &mut Rng, budget: &Budget) -> [f64; 2] {
    let free_count = best.rocks.len();
    // A hurried cooling cannot mend what much heat breaks.
    let affordable_share = (budget.left() / cost::slow_cooling_seconds(free_count)).min(1.0);
    let heat = log_uniform(START_HEATS, rng) * affordable_share.powi(2);
    let end = END_HEAT / free_count as f64;
    [end.max(heat * (best.loss - least_loss)), end]
}

/// A random number whose logarithm is uniform.
fn log_uniform(range: Range<f64>, rng: &mut Rng) -> f64 {
    range.start * (range.end / range.start).powf(rng.unit())
}
