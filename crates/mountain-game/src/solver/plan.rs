//! The plan of a search: choose a start, and anneal the links from it. It is the same under any limit.
//!
//! A *share* is of the time that is left. A *setup* is the time that it takes to turn an answer into links.

use super::search::{COOL_PROGRESS, Search};
use super::{answer::Answer, cost, probe};
use grid_core::Budget;

/// With less time than this, the answer is a cover alone.
const MIN_SETUPS_FOR_LINKS: f64 = 8.0;
/// A search has converged after so many setups, and some more for each pair of cells.
const CONVERGED_SETUPS: f64 = 500.0;
/// With this many for a pair, that is a few milliseconds for 3 × 3, and minutes for a contest board.
const SETUPS_PER_CELL_PAIR: f64 = 0.3;
/// After so many searches, a small board has stopped improving.
const MAX_RESTARTS: f64 = 24.0;
/// After the stop flag is set, the rest of the cooling takes this long.
const COOLING_AFTER_STOP_SECONDS: f64 = 0.05;
/// Every search begins by making covers for this share of its time.
const QUICK_COVER_SHARE: f64 = 0.02;
/// The caller's answer is judged by an annealing for this share of the time.
const START_TRIAL_SHARE: f64 = 0.08;
/// If that saves this share of the moves, the answer is poor, and the search starts afresh.
const WEAK_START_SAVING: f64 = 0.0015;

/// The best answer that the budget allows, which is no worse than any that `search` has already.
pub fn best_answer(mut search: Search, budget: &mut Budget) -> Answer {
    let setup_seconds = cost::setup_seconds(search.input);
    if budget.left() < MIN_SETUPS_FOR_LINKS * setup_seconds {
        return search.cover(budget).or_better(search.best);
    }
    // The links must be read back, and the threads may share a core.
    budget.reserve(setup_seconds * (budget.threads() as f64).sqrt());

    let has_good_start = is_start_good(&mut search, budget);
    // On a small board, several short searches are better than a long one.
    let cell_pairs = search.input.raised_cells().pow(2) as f64;
    let enough_seconds = (CONVERGED_SETUPS + SETUPS_PER_CELL_PAIR * cell_pairs) * setup_seconds;
    let mut searches_left = (budget.left() / enough_seconds).clamp(1.0, MAX_RESTARTS) as usize;
    while searches_left > 0 && !search.is_over(budget) {
        let seconds = (budget.left() / searches_left as f64).min(2.0 * enough_seconds);
        budget
            .with_seconds(seconds, |budget| start_and_anneal(&mut search, has_good_start, budget));
        searches_left -= 1;
    }
    if let Some(mut finish) = budget.after_stop(COOLING_AFTER_STOP_SECONDS) {
        // Hot links are a poor answer, so the rest of the cooling is done quickly.
        search.anneal_best(COOL_PROGRESS, &mut finish);
    }
    search.best.expect("a search is not over until it has an answer")
}

/// One search, from the caller's answer or from the start that suits the board.
fn start_and_anneal(search: &mut Search, has_good_start: bool, budget: &mut Budget) {
    // A quick cover limits the loss if the start is stuck, or if the windows mislead.
    budget.with_share(QUICK_COVER_SHARE, |budget| search.try_covers(budget));
    if has_good_start || search.is_over(budget) {
        search.reheat_best(budget);
    } else if probe::favours_coarse_start(search.input, &mut search.rng, budget) {
        search.anneal_from_coarse(budget);
    } else {
        search.anneal_from_covers(budget);
    }
}

/// Whether the caller gave an answer that a short annealing hardly improves.
fn is_start_good(search: &mut Search, budget: &mut Budget) -> bool {
    let Some(given_moves) = search.best.as_ref().map(|start| start.moves) else { return false };
    budget.with_share(START_TRIAL_SHARE, |budget| search.anneal_best(COOL_PROGRESS, budget));
    (given_moves - search.best_moves()) as f64 <= WEAK_START_SAVING * given_moves as f64
}
