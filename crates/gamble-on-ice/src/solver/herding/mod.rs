//! Herding the robot into one trap, by many randomised greedy games. This file runs them on the threads, and
//! decides when to stop.
//!
//! | Module | Job |
//! |---|---|
//! | `trap`, `stranded` | Where the robot can be herded to, and what cannot get there |
//! | `rollout`, `task` | One game turn by turn, and playing it to its end |
//! | `opening` | Editing a game's first rocks |
//! | `race` | What to try next |
//! | `warm_start` | Making a game of a caller's answer |
//!
//! Invariant: only the scorer can call a game optimal. The search's own single precision merely says
//! when to ask it.

mod opening;
mod race;
pub mod rollout;
mod stranded;
mod task;
#[cfg(test)]
pub mod tests;
pub mod trap;
pub mod warm_start;

use super::chain::rink::Rink;
use super::cost;
use super::order::{Order, rounding_loss, score_of_loss};
use crate::{Input, Output, bound};
use grid_core::{Budget, Rng};
use opening::{Editor, Opening};
use race::{Race, Task};
use task::HerdedOrder;
use trap::Trap;

/// With a gap of so many points, herding has 1/√2 of the budget.
const GAP_SCALE: f64 = 1_500.0;
/// A rink's first few traps can all be poor, so the gap is not judged before so many tasks.
const MIN_TASKS: usize = 10;
/// Those tasks may take no more than this share of the budget, unless they do well.
const FIRST_TASKS_SHARE: f64 = 0.6;
/// Herding ends after this many tasks per free cell without a gain. Only small rinks get there.
const PATIENCE: usize = 100;
/// Tasks per extra thread between updates of the finalists. A larger batch keeps threads busier, but
/// more of its tasks start from outdated games.
const BATCH_PER_THREAD: usize = 16;

/// What a task has found.
enum Found {
    Game(HerdedOrder, Option<Opening>),
    Opening(Opening),
}

/// The best game that herding finds in its share of the budget, and whether the scorer has found it to
/// meet the bound. `start` is a game of the caller's.
pub fn herd(
    input: &Input,
    rink: &Rink,
    start: Option<HerdedOrder>,
    rng: Rng,
    budget: &mut Budget,
) -> (Order, bool) {
    let (upper_bound, free_count) = (bound::by_pockets(input), input.free_count());
    let rounding_error = rounding_loss(free_count);
    let editor = Editor::new(input, rink);
    let mut traps = Trap::candidates(rink);
    traps.sort_by_key(|trap| editor.is_sealed[trap.middle]);
    let mut race = Race::new(traps, rng);
    if let Some(start) = start {
        let opening = editor.opening_of(&start, budget);
        race.admit(start, opening);
    }
    let is_optimal = |order: &Order, budget: &mut Budget| {
        exact_score(input, &order.output(rink), budget) == Some(upper_bound)
    };

    let (mut tasks_done, mut last_gain) = (0, 0);
    loop {
        let earlier_loss = race.best_loss();
        // A full batch on a large rink could take the whole budget, so the first batches are small.
        let per_thread = (tasks_done / MIN_TASKS).clamp(1, BATCH_PER_THREAD);
        let tasks = race.next_batch(budget.used(), 1 + per_thread * (budget.threads() - 1));
        tasks_done += tasks.len();
        for found in budget.par_map(tasks, |task, budget| perform(task, rink, &editor, budget)) {
            match found {
                Some(Found::Game(game, opening)) => race.admit(game, opening),
                Some(Found::Opening(opening)) => race.admit_opening(opening),
                None => {}
            }
        }

        let best = race.leader().order.clone();
        best.report(budget);
        if best.loss < earlier_loss - rounding_error {
            last_gain = tasks_done;
        }
        let may_be_optimal = score_of_loss(best.loss - rounding_error, free_count) >= upper_bound;
        if best.loss < earlier_loss && may_be_optimal && is_optimal(&best, budget) {
            return (best, true);
        }
        let share = share_of_budget(upper_bound - best.score(), tasks_done);
        if budget.used() >= share || tasks_done > last_gain + PATIENCE * free_count {
            return (best, false);
        }
    }
}

/// The larger the gap, the less likely it is that one trap can collect the robot, and the sooner annealing
/// takes over. On a contest rink, herding has nearly all of the budget.
fn share_of_budget(gap: i64, tasks_done: usize) -> f64 {
    let share = 1.0 / (1.0 + gap.max(0) as f64 / GAP_SCALE).sqrt();
    if tasks_done < MIN_TASKS { share.max(FIRST_TASKS_SHARE) } else { share }
}

fn perform(task: Task, rink: &Rink, editor: &Editor, budget: &mut Budget) -> Option<Found> {
    match task {
        Task::Edit(opening, mut rng) => {
            Some(Found::Opening(editor.climb(opening, &mut rng, budget)))
        }
        Task::Play(task) => {
            let game = task.play(rink, budget)?;
            let opening = editor.opening_of(&game, budget);
            Some(Found::Game(game, opening))
        }
    }
}

/// The scorer's score, unless working it out would overrun a time limit.
fn exact_score(input: &Input, output: &Output, budget: &mut Budget) -> Option<i64> {
    let nanos = cost::scoring_nanos(input.free_count());
    let mut afterwards = budget.clone();
    afterwards.reserve(nanos as f64 * 1e-9);
    // Reserving changes only a time limit, so any effort gets the score.
    if afterwards.left() < budget.left().min(0.0) - cost::TOLERATED_OVERRUN_SECONDS {
        return None;
    }
    budget.charge(nanos);
    crate::score(input, output).ok()
}
