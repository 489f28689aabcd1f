//! Stage 2 in rounds, and how threads share it.
//!
//! Any stretch of an answer is a problem of its own, between the heights before it and after it.
//! A round cuts the answer into stretches at new places. Each is annealed by one or more threads,
//! and the best results are put end to end.

use super::{chains::Chains, relink::Annealer, schedule::Schedule};
use crate::{Input, score::points};
use grid_core::{Budget, Pos, Rng};
use std::ops::Range;

/// For building the chains of a round and reading them back, per entry of the chains.
pub(super) const NANOS_PER_ENTRY: usize = 20;
/// A round takes this many times its setup. Threads gain by meeting often; one alone does not.
const SHARED_ROUND: f64 = 10.0;
const LONE_ROUND: f64 = 60.0;
const SHORTEST_ROUND_SECONDS: f64 = 1e-3;
/// While it is hot, changes span most levels and a cut would block them, so threads only race.
const CUTTING_FROM: f64 = 0.4;
/// Thinner stretches block more than they gain.
const MAX_STRETCHES: usize = 4;

/// An answer and its number of moves.
#[derive(Clone)]
pub(super) struct Answer {
    pub steps: Vec<Pos>,
    pub moves: usize,
}

/// Anneals `start` for `seconds`, or until it has only `fewest_moves`. Returns the best answer seen.
pub(super) fn anneal(
    input: &Input,
    start: Answer,
    fewest_moves: usize,
    seconds: f64,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Answer {
    let schedule = Schedule::new(budget.elapsed(), seconds, start.steps.len());
    let setup_nanos = NANOS_PER_ENTRY * Chains::size(input.heights());
    let setups = if budget.threads() > 1 { SHARED_ROUND } else { LONE_ROUND };
    let round = (setups * setup_nanos as f64 * 1e-9).max(SHORTEST_ROUND_SECONDS);
    let (mut current, mut best) = (start.steps.clone(), start);
    while best.moves > fewest_moves && budget.elapsed() < schedule.end() {
        // A last round too short to be worth setting up is added to this one.
        let until = Some(budget.elapsed() + round)
            .filter(|until| until + round / 2.0 < schedule.end())
            .unwrap_or(schedule.end());
        let count = if schedule.progress(budget.elapsed()) < CUTTING_FROM {
            1
        } else {
            budget.threads().min(MAX_STRETCHES)
        };
        let stretches = cut(current.len(), count, rng);
        let tasks = stretches
            .iter()
            .cycle()
            .take(budget.threads())
            .map(|stretch| (stretch.clone(), rng.fork()))
            .collect();
        let results = budget.spread(tasks, |(stretch, rng), budget| {
            budget.charge(setup_nanos);
            let mut annealer = Annealer::new(Chains::new(input.heights(), &current, stretch), rng);
            while annealer.chains.moves() > 0 && budget.elapsed() < until {
                let climate = schedule.climate(budget.elapsed());
                budget.charge(annealer.work(climate));
            }
            Answer { steps: annealer.chains.steps(), moves: annealer.chains.moves() }
        });
        current.clear();
        let mut moves = 0;
        for first in 0..count {
            let rivals = results[first..].iter().step_by(count);
            let winner =
                rivals.min_by_key(|answer| answer.moves).expect("a thread for each stretch");
            current.extend(&winner.steps);
            moves += winner.moves;
        }
        if moves < best.moves {
            best = Answer { steps: current.clone(), moves };
        }
        budget.report(points(best.moves), false);
    }
    best
}

/// Cuts `0..steps` at random into `count` stretches. Later ones are shorter, as they are harder.
fn cut(steps: usize, count: usize, rng: &mut Rng) -> Vec<Range<usize>> {
    let mut start = 0;
    let stretch = |left: usize| {
        let share = if left == 1 { 1.0 } else { (0.7 + rng.unit()) / left as f64 };
        let end = start + ((steps - start) as f64 * share) as usize;
        std::mem::replace(&mut start, end)..end
    };
    (1..=count).rev().map(stretch).collect()
}
