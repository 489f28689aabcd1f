//! Stage 2 in rounds, and how threads share it.
//!
//! In a round each thread anneals one strip of the board, on its own copy of the links. Their
//! changes are then replayed on one copy. The few that conflict are dropped, and mended later.

use super::{chains::Chains, relink::Annealer, schedule::Schedule};
use crate::{Input, score::points};
use grid_core::{Budget, Pos, Rng};

/// A round gives each thread this long for each block of its strip.
const ROUND_SECONDS_PER_BLOCK: f64 = 300e-9;
const SHORTEST_ROUND_SECONDS: f64 = 2e-4;
/// A narrower strip would be all border.
const MIN_STRIP_CELLS: usize = 60;
/// From this share of the time on, one thread mends what the replays have dropped.
const ALONE_FROM: f64 = 0.9;
/// Higher than the annealing's own limit, as a dropped change is a lost move.
const REPLAY_LIMIT: usize = 400;
const NANOS_PER_COPIED_BLOCK: usize = 6;
const NANOS_PER_REPLAYED_CHANGE: usize = 400;

/// An answer and its number of moves.
pub(super) struct Answer {
    pub steps: Vec<Pos>,
    pub moves: usize,
}

/// Roughly the nanoseconds for building chains of this many entries and reading them back.
pub(super) fn setup_nanos(entries: usize) -> usize {
    // Beyond the processor's cache, every step along a chain waits for memory.
    const CACHED_ENTRIES: usize = 1_000_000;
    20 * entries + 100 * entries.saturating_sub(CACHED_ENTRIES)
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
    if start.moves == fewest_moves {
        return start;
    }
    let (schedule, blocks) =
        (Schedule::new(budget.elapsed(), seconds, start.steps.len()), start.steps.len());
    budget.charge(setup_nanos(Chains::size(input)));
    let mut current = Chains::new(input, &start.steps);
    let mut best = current.clone();
    let cells = current.floors.len();
    let most_strips = budget.threads().min(cells / MIN_STRIP_CELLS).max(1);
    let round =
        (ROUND_SECONDS_PER_BLOCK * (blocks / most_strips) as f64).max(SHORTEST_ROUND_SECONDS);
    while best.moves() > fewest_moves && budget.elapsed() < schedule.end() {
        let until = schedule.end().min(budget.elapsed() + round);
        let is_shared = schedule.progress(budget.elapsed()) < ALONE_FROM;
        let strips = if is_shared { most_strips } else { 1 };
        // The borders move every round.
        let shift = rng.below(cells);
        let border = |strip: usize| shift + cells * strip / strips;
        let tasks =
            (0..strips).map(|strip| (border(strip)..border(strip + 1), rng.fork())).collect();
        let mut results = budget.spread(tasks, |(stacks, rng), budget| {
            budget.charge(NANOS_PER_COPIED_BLOCK * blocks);
            let mut annealer = Annealer::new(current.clone(), stacks, rng);
            while budget.elapsed() < until {
                let climate = schedule.climate(budget.elapsed());
                budget.charge(annealer.work(climate));
            }
            annealer.chains
        });
        let mut merged = results.pop().expect("a strip");
        for other in results {
            let changes = other.changes_since(&current);
            budget.charge(NANOS_PER_REPLAYED_CHANGE * changes.len());
            changes.iter().for_each(|&(block, _)| merged.unlink(block));
            for batch in changes.chunks(1024).take_while(|_| !budget.is_spent()) {
                for &(block, way) in batch.iter().filter(|change| change.1.is_link()) {
                    merged.link(block, way, REPLAY_LIMIT);
                }
            }
        }
        current = merged;
        if current.moves() < best.moves() {
            best = current.clone();
        }
        budget.report(points(best.moves()), false);
    }
    Answer { steps: best.steps(), moves: best.moves() }
}
