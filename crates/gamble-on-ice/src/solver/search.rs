//! Which rollouts to play: a race between traps, then hill climbing from the best games' prefixes.
//!
//! Each trap first gets one rollout. The best few become finalists. A finalist's game is improved
//! by replaying its opening and playing on with other weights, while the finalists are cut down
//! to one.
//!
//! Invariant: the finalists are sorted by loss and have different traps, and the first is the best
//! game so far. All the time goes into rollouts, most of which are pruned early.

use super::cost::{NANOS_PER_SEGMENT, TURNS_PER_CLOCK_READ};
use super::kernel::Kernel;
use super::params::{self, RolloutParams};
use super::rink::Rink;
use super::rollout::Rollout;
use super::trap::Trap;
use crate::score::points;
use grid_core::{Budget, CellIndex, Rng};

/// Single precision misjudges a score by less than this many points.
const ROUNDING_POINTS: f64 = 0.1;

/// A complete order of rocks.
struct Game {
    trap: Trap,
    order: Vec<CellIndex>,
    loss: f64,
}

/// A rollout to be played.
struct Attempt {
    trap: Trap,
    prefix: Vec<CellIndex>,
    params: RolloutParams,
    /// The loss to beat. Without one, the attempt always gives a game.
    incumbent: Option<f64>,
    rng: Rng,
}

struct Race {
    free_count: usize,
    untried_traps: std::vec::IntoIter<Trap>,
    finalists: Vec<Game>,
    rollouts_since_gain: usize,
    rng: Rng,
}

/// The best order found for the free cells of `rink`. No score exceeds `upper_bound`.
pub(super) fn search(rink: &Rink, upper_bound: i64, budget: &mut Budget) -> Vec<CellIndex> {
    let mut race = Race {
        free_count: rink.free_cells().count(),
        untried_traps: Trap::candidates(rink).into_iter(),
        finalists: Vec::new(),
        rollouts_since_gain: 0,
        rng: budget.rng(),
    };
    loop {
        let attempts = race.next_batch(budget.used(), budget.threads());
        let games = budget.spread(attempts, |attempt, budget| attempt.play(rink, budget));
        race.rollouts_since_gain += games.len();
        games.into_iter().flatten().for_each(|game| race.admit(game));

        let earnings = (race.free_count - 1) as f64 - race.finalists[0].loss;
        let is_optimal = points(earnings - race.rounding_error(), race.free_count) >= upper_bound;
        budget.report(points(earnings, race.free_count), is_optimal);
        let has_stopped_improving = race.rollouts_since_gain > params::PATIENCE * race.free_count;
        if is_optimal || has_stopped_improving || budget.is_spent() {
            return race.finalists.swap_remove(0).order;
        }
    }
}

/// How many finalists are kept when this share of the budget is used.
fn finalist_places(used: f64) -> usize {
    let narrowing_span = params::SINGLE_TRAP_FROM - params::SCOUTING_SHARE;
    let narrowed = ((used - params::SCOUTING_SHARE) / narrowing_span).clamp(0.0, 1.0);
    1 + ((params::FINALISTS - 1) as f64 * (1.0 - narrowed).powi(2)).ceil() as usize
}

impl Race {
    /// Drops the finalists that have lost their place, and plans the next rollouts.
    fn next_batch(&mut self, used: f64, threads: usize) -> Vec<Attempt> {
        let places = finalist_places(used);
        self.finalists.truncate(places);
        let is_first = self.finalists.is_empty();
        let size = if is_first { threads } else { 1 + params::BATCH_PER_THREAD * (threads - 1) };
        let is_scouting = is_first || used < params::SCOUTING_SHARE;
        let attempts = (0..size).filter_map(|_| {
            let rng = self.rng.fork();
            match if is_scouting { self.untried_traps.next() } else { None } {
                Some(trap) => Some(self.first_attempt(trap, places, rng)),
                None => self.child_attempt(rng),
            }
        });
        attempts.collect()
    }

    /// A new trap's rollout, which must earn one of the `places`.
    fn first_attempt(&self, trap: Trap, places: usize, rng: Rng) -> Attempt {
        let incumbent = self.finalists.get(places - 1).map(|game| game.loss);
        Attempt { trap, prefix: Vec::new(), params: RolloutParams::USUAL, incumbent, rng }
    }

    /// A rollout that branches off a random finalist's game, if there is a finalist yet.
    fn child_attempt(&self, mut rng: Rng) -> Option<Attempt> {
        let parent = self.finalists.get(rng.below(self.finalists.len()))?;
        let always_open = self.free_count.min(params::MIN_BRANCHING_TURNS) as f64;
        let latest_turn = (params::BRANCHING_SHARE * self.free_count as f64).max(always_open);
        let turn = (rng.unit().powi(3) * latest_turn) as usize;
        Some(Attempt {
            trap: parent.trap,
            prefix: parent.order[..turn].to_vec(),
            params: RolloutParams::random(&mut rng),
            incumbent: Some(parent.loss),
            rng,
        })
    }

    /// Makes `game` a finalist, unless its trap has a game that is no worse.
    fn admit(&mut self, game: Game) {
        if self.finalists.first().is_none_or(|best| game.loss < best.loss - self.rounding_error()) {
            self.rollouts_since_gain = 0;
        }
        let place = self.finalists.partition_point(|other| other.loss <= game.loss);
        if self.finalists[..place].iter().all(|better| better.trap != game.trap) {
            self.finalists.retain(|worse| worse.trap != game.trap);
            self.finalists.insert(place, game);
        }
        debug_assert!(self.finalists.is_sorted_by_key(|game| game.loss));
    }

    /// The most by which a game's loss may be off.
    fn rounding_error(&self) -> f64 {
        ROUNDING_POINTS * 1e-6 * (self.free_count - 1) as f64
    }
}

impl Attempt {
    /// Plays to the end, unless the budget runs out or the game looks unable to beat the incumbent.
    fn play(mut self, rink: &Rink, budget: &mut Budget) -> Option<Game> {
        let must_finish = self.incumbent.is_none();
        if budget.is_spent() && !must_finish {
            return None;
        }
        let mut rollout = Rollout::new(rink, self.trap, self.params, Kernel::detect());
        while rollout.free_left > 0 {
            let turn = rollout.order.len();
            if turn.is_multiple_of(TURNS_PER_CLOCK_READ) {
                let segments = rollout.state.rink.segment_capacity();
                budget.charge(TURNS_PER_CLOCK_READ * NANOS_PER_SEGMENT * segments);
                if budget.is_spent() {
                    return must_finish.then(|| finish_unsimulated(rollout));
                }
            }
            if turn == self.prefix.len() {
                rollout.prepare();
            }
            match self.prefix.get(turn) {
                Some(&rock) => rollout.play(rock),
                None => rollout.step(&mut self.rng),
            }
            let expected_loss = rollout.loss.max(rollout.estimated_loss);
            if self.incumbent.is_some_and(|incumbent| expected_loss >= incumbent) {
                return None;
            }
        }
        Some(Game { trap: self.trap, order: rollout.order, loss: rollout.loss })
    }
}

/// Ends a game without playing it: the emptiest cells first, and all later earnings counted lost.
fn finish_unsimulated(mut rollout: Rollout) -> Game {
    let rest = rollout.fullest_first();
    let alive: f32 = rest.iter().map(|&cell| rollout.state.probability(cell)).sum();
    rollout.order.extend(rest.into_iter().rev());
    let loss = rollout.loss + f64::from(alive) * (rollout.free_left - 1) as f64;
    Game { trap: rollout.state.trap, order: rollout.order, loss }
}
