//! Which rollouts to play: race the traps, then branch from the best games' prefixes.

use super::kernel::Kernel;
use super::rink::{Cell, Rink};
use super::rollout::{Rollout, Style};
use super::trap::Trap;
use crate::score::points;
use grid_core::{Budget, Rng};

/// The share of the budget in which new traps are tried.
const SCOUTING_SHARE: f64 = 0.35;
/// Traps kept after scouting. The number falls to one by `SINGLE_FROM`.
const FINALISTS: usize = 10;
const SINGLE_FROM: f64 = 0.9;
/// Games branch within this share of their turns, mostly at the very start: that is when
/// probability strays into other traps.
const BRANCHING_SHARE: f64 = 0.2;
/// The first so many turns are always open to branching.
const SHORT_GAME: usize = 50;
/// A rink is exhausted after this many rollouts per free cell without a gain.
const PATIENCE: usize = 100;
/// Rollouts between exchanges of results, per extra thread.
const BATCH: usize = 16;
/// Single precision misjudges a score by less than this many points.
const ROUNDING_POINTS: f64 = 0.1;
const TURNS_PER_CLOCK_READ: usize = 16;
const NANOS_PER_SEGMENT: usize = 8;

/// A complete order of rocks.
struct Game {
    trap: Trap,
    order: Vec<Cell>,
    loss: f64,
}

/// A rollout to be played.
struct Attempt<'a> {
    trap: Trap,
    prefix: &'a [Cell],
    style: Style,
    /// It is abandoned once it looks set to lose this much.
    to_beat: f64,
    rng: Rng,
}

/// The best order found for the free cells of `rink`.
pub(super) fn search(rink: &Rink, bound: i64, budget: &mut Budget) -> Vec<Cell> {
    let free = rink.free_cells().count();
    let earnings = |game: &Game| (free - 1) as f64 - game.loss;
    let margin = ROUNDING_POINTS * 1e-6 * (free - 1) as f64;
    let mut traps = Trap::candidates(rink).into_iter().peekable();
    let (mut rng, total) = (budget.rng(), budget.left());
    // The best game of each of the best traps, best first.
    let mut games: Vec<Game> = Vec::new();
    let mut fruitless = 0;
    loop {
        let used = 1.0 - budget.left() / total;
        let narrowing = ((used - SCOUTING_SHARE) / (SINGLE_FROM - SCOUTING_SHARE)).clamp(0.0, 1.0);
        let places = 1 + ((FINALISTS - 1) as f64 * (1.0 - narrowing).powi(2)).ceil() as usize;
        games.truncate(places);
        let batch =
            if games.is_empty() { budget.threads() } else { 1 + BATCH * (budget.threads() - 1) };
        let attempts = (0..batch).filter_map(|_| {
            let mut rng = rng.fork();
            if let Some(trap) = traps.next_if(|_| games.is_empty() || used < SCOUTING_SHARE) {
                let to_beat = games.get(places - 1).map_or(f64::MAX, |game| game.loss);
                return Some(Attempt { trap, prefix: &[], style: Style::USUAL, to_beat, rng });
            }
            let parent = games.get(rng.below(games.len()))?;
            let turns = rng.unit().powi(3)
                * (BRANCHING_SHARE * free as f64).max(free.min(SHORT_GAME) as f64);
            let (prefix, style) = (&parent.order[..turns as usize], Style::random(&mut rng));
            Some(Attempt { trap: parent.trap, prefix, style, to_beat: parent.loss, rng })
        });
        let results =
            budget.spread(attempts.collect(), |attempt, budget| attempt.play(rink, budget));
        fruitless += results.len();
        for game in results.into_iter().flatten() {
            if games.first().is_none_or(|best| game.loss < best.loss - margin) {
                fruitless = 0;
            }
            let place = games.partition_point(|other| other.loss <= game.loss);
            if games[..place].iter().all(|better| better.trap != game.trap) {
                games.retain(|worse| worse.trap != game.trap);
                games.insert(place, game);
            }
        }
        let optimal = points(earnings(&games[0]) - margin, free) >= bound;
        budget.report(points(earnings(&games[0]), free), optimal);
        if optimal || budget.is_spent() || fruitless > PATIENCE * free {
            return games.swap_remove(0).order;
        }
    }
}

impl Attempt<'_> {
    /// Plays to the end, unless the game cannot beat its mark. One without a mark always returns.
    fn play(mut self, rink: &Rink, budget: &mut Budget) -> Option<Game> {
        let is_needed = self.to_beat == f64::MAX;
        if budget.is_spent() && !is_needed {
            return None;
        }
        let mut rollout = Rollout::new(rink, self.trap, self.style, Kernel::detect());
        while rollout.left > 0 {
            let turn = rollout.order.len();
            if turn.is_multiple_of(TURNS_PER_CLOCK_READ) {
                budget.charge(
                    TURNS_PER_CLOCK_READ * NANOS_PER_SEGMENT * rollout.fields.rink.segments(),
                );
                if budget.is_spent() {
                    return is_needed.then(|| hurried(rollout));
                }
            }
            if turn == self.prefix.len() {
                rollout.prepare();
            }
            match self.prefix.get(turn) {
                Some(&rock) => rollout.play(rock),
                None => rollout.step(&mut self.rng),
            }
            if rollout.loss.max(rollout.least_loss) >= self.to_beat {
                return None;
            }
        }
        Some(Game { trap: self.trap, order: rollout.order, loss: rollout.loss })
    }
}

/// Ends a game without playing it: the emptiest cells first, and all later earnings counted lost.
fn hurried(mut rollout: Rollout) -> Game {
    let rest = rollout.fullest_first();
    let alive: f32 = rest.iter().map(|&cell| rollout.fields.probability(cell)).sum();
    rollout.order.extend(rest.into_iter().rev());
    let loss = rollout.loss + f64::from(alive) * (rollout.left - 1) as f64;
    Game { trap: rollout.fields.trap, order: rollout.order, loss }
}
