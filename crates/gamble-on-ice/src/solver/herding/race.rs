//! What to try next: a race between traps, then hill climbing on the best games.
//!
//! Each trap first gets one rollout, and the best few become finalists. A finalist's game is improved
//! by editing its opening, and by replaying its first rocks and playing on with other weights.
//! Meanwhile the finalists are cut down to one.
//!
//! Invariant: the finalists are sorted by loss and have different traps, so the first has the best
//! game so far.

use super::rollout::{pruning::Pruning, weights::Weights};
use super::task::{HerdedOrder, RolloutTask};
use super::{opening::Opening, trap::Trap};
use grid_core::{CellIndex, Rng};

/// The share of the budget in which new traps are tried. The rest refines the best of them.
const SCOUTING_SHARE: f64 = 0.15;
/// After that, the chance of trying a new trap.
const LATE_SCOUTING_CHANCE: f64 = 0.1;
/// Traps that are kept while scouting, as the best first rollout need not belong to the best trap.
const FINALISTS: usize = 8;
/// The chance that a finalist's task is to edit its opening, and not to play a child.
const EDIT_CHANCE: f64 = 0.25;
/// A child that has no edited opening leaves its parent's game within this many turns, and mostly at the very start, because
/// that is when probability strays into other traps.
const BRANCHING_TURNS: usize = 50;
/// The chance that a child is `polished`.
const POLISH_CHANCE: f64 = 0.5;

pub enum Task {
    Play(RolloutTask),
    Edit(Opening, Rng),
}

struct Finalist {
    game: HerdedOrder,
    /// The game's own opening, or a better one that no game has yet made good.
    opening: Option<Opening>,
    is_opening_edited: bool,
}

pub struct Race {
    traps: Vec<Trap>,
    /// How many of them have had a rollout.
    tried: usize,
    finalists: Vec<Finalist>,
    rng: Rng,
}

/// How many finalists are kept when this share of the budget is used.
fn finalist_places(used: f64) -> usize {
    let narrowed = ((used - SCOUTING_SHARE) / (1.0 - SCOUTING_SHARE)).max(0.0);
    1 + ((FINALISTS - 1) as f64 * (1.0 - narrowed).powi(2)).ceil() as usize
}

impl Race {
    /// `traps` are in the order in which to try them.
    pub fn new(traps: Vec<Trap>, rng: Rng) -> Race {
        Race { traps, tried: 0, finalists: Vec::new(), rng }
    }

    /// The best game. There is one once the first batch has been admitted.
    pub fn leader(&self) -> &HerdedOrder {
        &self.finalists[0].game
    }

    pub fn best_loss(&self) -> f64 {
        self.finalists.first().map_or(f64::MAX, |best| best.game.order.loss)
    }

    /// Drops the finalists that have lost their place, and plans up to `size` tasks.
    pub fn next_batch(&mut self, used: f64, size: usize) -> Vec<Task> {
        let places = finalist_places(used);
        self.finalists.truncate(places);
        let is_early = self.finalists.is_empty() || used < SCOUTING_SHARE;
        (0..size).filter_map(|_| self.next_task(is_early, places)).collect()
    }

    /// A new trap's first rollout, or else a task for a finalist.
    fn next_task(&mut self, is_early: bool, places: usize) -> Option<Task> {
        let mut rng = self.rng.fork();
        let scouting_chance = if is_early { 1.0 } else { LATE_SCOUTING_CHANCE };
        if self.tried < self.traps.len() && rng.unit() < scouting_chance {
            let trap = self.traps[self.tried];
            self.tried += 1;
            return Some(self.first_rollout(trap, places, rng));
        }
        let finalist = self.finalists.get(rng.below(self.finalists.len()))?;
        Some(finalist.next_task(rng))
    }

    /// A new trap's rollout, which must earn one of the `places`.
    fn first_rollout(&self, trap: Trap, places: usize, rng: Rng) -> Task {
        let last = self.finalists.get(places - 1).map(|last| &last.game);
        let (incumbent, rival_outlook) = last.map(|game| (game.order.loss, game.outlook)).unzip();
        let pruning = Pruning { incumbent, rival_outlook };
        Task::Play(RolloutTask { trap, prefix: Vec::new(), weights: Weights::USUAL, pruning, rng })
    }

    /// Makes `game` a finalist, unless its trap has a game that is no worse.
    pub fn admit(&mut self, game: HerdedOrder, opening: Option<Opening>) {
        let place =
            self.finalists.partition_point(|other| other.game.order.loss <= game.order.loss);
        if self.finalists[..place].iter().all(|better| better.game.trap != game.trap) {
            self.finalists.retain(|worse| worse.game.trap != game.trap);
            self.finalists.insert(place, Finalist { game, opening, is_opening_edited: false });
        }
        debug_assert!(self.finalists.is_sorted_by_key(|finalist| finalist.game.order.loss));
    }

    /// Gives an edited opening to its trap's finalist, if it beats the one there.
    pub fn admit_opening(&mut self, edited: Opening) {
        let has_worse = |finalist: &&mut Finalist| {
            finalist
                .opening
                .as_ref()
                .is_some_and(|own| own.trap == edited.trap && own.cost > edited.cost)
        };
        if let Some(finalist) = self.finalists.iter_mut().find(has_worse) {
            (finalist.opening, finalist.is_opening_edited) = (Some(edited), true);
        }
    }
}

impl Finalist {
    fn next_task(&self, mut rng: Rng) -> Task {
        if let Some(opening) = &self.opening {
            if opening.has_sites() && rng.unit() < EDIT_CHANCE {
                return Task::Edit(opening.clone(), rng);
            }
        }
        let mut weights = Weights::random(&mut rng);
        if rng.unit() < POLISH_CHANCE {
            weights = weights.polished(&mut rng);
        }
        let pruning = Pruning { incumbent: Some(self.game.order.loss), rival_outlook: None };
        let prefix = self.prefix(&mut rng).to_vec();
        Task::Play(RolloutTask { trap: self.game.trap, prefix, weights, pruning, rng })
    }

    /// The rocks that a child replays.
    fn prefix(&self, rng: &mut Rng) -> &[CellIndex] {
        if let Some(opening) = self.opening.as_ref().filter(|_| self.is_opening_edited) {
            return opening.rocks();
        }
        let latest_turn = self.game.order.rocks.len().min(BRANCHING_TURNS) as f64;
        self.game.first_rocks((rng.unit().powi(3) * latest_turn) as usize)
    }
}
