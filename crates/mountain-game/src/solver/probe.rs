//! The choice between the two starts, by trying both on a few small windows of the board.
//!
//! No start suits every board. Flat and smooth boards need a few very long paths, which only a path cover
//! finds. Rough boards need paths that vary with the level, which the coarse start gives.

use super::{cost, search::Search};
use crate::{Input, relaxation::flow};
use grid_core::{Budget, Rng};
use std::ops::Range;

/// The sides that a window may have.
const WINDOW_SIDES: Range<f64> = 7.0..20.0;
/// With less time, at the speed measured so far, the coarse start loses on any board, so nothing is probed.
const MIN_COARSE_SECONDS_PER_BLOCK: f64 = 1.2e-6;
/// So many windows are probed.
const WINDOWS: usize = 3;
/// Together they take at most this share of the time.
const PROBING_SHARE: f64 = 0.06;
/// A window is as large as leaves each probe so many setups.
const MIN_PROBE_SETUPS: f64 = 24.0;
/// No probe takes more than so many.
const MAX_PROBE_SETUPS: f64 = 60.0;
/// A small window flatters the cover, so the coarse start's gap may be so many times as large.
const COARSE_ALLOWANCE: f64 = 4.2;
/// That allowance is divided by this power of the window's side.
const ALLOWANCE_EXPONENT: f64 = 0.3;

/// Whether the coarse start does better on the windows. Each is judged by its gap to the flow bound, because
/// most moves are needed after any start.
pub fn favours_coarse_start(input: &Input, rng: &mut Rng, budget: &mut Budget) -> bool {
    if budget.left() * budget.speed() < MIN_COARSE_SECONDS_PER_BLOCK * input.blocks() as f64 {
        return false;
    }
    let probe_seconds = PROBING_SHARE * budget.left() / (2 * WINDOWS) as f64;
    let setup_seconds_per_cell = cost::setup_seconds(input) / input.heights().cells().len() as f64;
    let affordable_cells = probe_seconds / (MIN_PROBE_SETUPS * setup_seconds_per_cell);
    let side = affordable_cells.sqrt().clamp(WINDOW_SIDES.start, WINDOW_SIDES.end);

    let (mut cover_gap, mut coarse_gap) = (0, 0);
    for place in 0..WINDOWS {
        let window = &input.window(side as usize, place as f64 / (WINDOWS - 1) as f64);
        let fewest_moves = flow::fewest_moves(window);
        let seconds = probe_seconds.min(MAX_PROBE_SETUPS * cost::setup_seconds(window));
        let mut gap_after = |stages: fn(&mut Search, &mut Budget)| {
            let (rng, report) = (rng.fork(), &|_, _: &Budget| ());
            let mut search = Search { input: window, fewest_moves, rng, report, best: None };
            budget.with_seconds(seconds, |budget| stages(&mut search, budget));
            search.best_moves() - fewest_moves
        };
        cover_gap += gap_after(|search, budget| search.anneal_from_covers(budget));
        coarse_gap += gap_after(|search, budget| search.anneal_from_coarse(budget));
    }
    (coarse_gap as f64) < COARSE_ALLOWANCE / side.powf(ALLOWANCE_EXPONENT) * cover_gap as f64
}
