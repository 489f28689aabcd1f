//! The main loop: runs the race's tasks on the threads, and decides when to stop.
//!
//! Invariant: only the scorer can call a game optimal. The search's own single precision merely says
//! when to ask it.

use super::attempt::Game;
use super::opening::{Editor, Opening};
use super::race::{Race, Task};
use super::rink::Rink;
use super::trap::Trap;
use super::{cost, params};
use crate::score::points;
use crate::{Input, Output};
use grid_core::{Budget, Rng};

/// Single precision misjudges a score by less than this many points.
const ROUNDING_POINTS: f64 = 0.02;

/// What a task has found.
enum Found {
    Game(Game, Option<Opening>),
    Opening(Opening),
}

pub(super) struct Search<'a> {
    input: &'a Input,
    rink: Rink,
    editor: Editor,
    race: Race,
}

impl<'a> Search<'a> {
    pub fn new(input: &'a Input, rng: Rng) -> Self {
        let rink = Rink::new(input);
        let editor = Editor::new(input, &rink);
        let mut traps = Trap::candidates(&rink);
        traps.sort_by_key(|trap| editor.is_sealed[trap.middle]);
        let race = Race::new(traps, crate::bound::least_loss(input), rng);
        Search { input, rink, editor, race }
    }

    /// The same as `run`, from a legal answer with these expected earnings.
    ///
    /// A game that has been refined for long would crowd all new traps out of the race. So they race
    /// alone at first, and the start joins the finalists later.
    pub fn run_from(&mut self, start: &Output, earnings: f64, budget: &mut Budget) -> Output {
        let game = super::warm_start::best_game(&self.rink, start, earnings, budget);
        budget.with_share(params::FRESH_SHARE, |budget| self.run(budget));
        let opening = self.editor.opening_of(&game, budget);
        self.race.admit(game, opening);
        self.run(budget)
    }

    /// The best answer that the budget allows.
    pub fn run(&mut self, budget: &mut Budget) -> Output {
        let Search { input, rink, editor, race } = self;
        let (free_count, upper_bound) = (input.free_count(), crate::bound(input));
        let rounding_error = ROUNDING_POINTS * 1e-6 * (free_count - 1) as f64;
        let score_at = |loss: f64| points((free_count - 1) as f64 - loss, free_count);
        let output = |game: &Game| {
            Output::from(game.order.iter().map(|&cell| rink.layout.pos(cell)).collect::<Vec<_>>())
        };

        let (mut best_loss, mut tasks_since_gain) = (f64::MAX, 0);
        loop {
            let tasks = race.next_batch(budget.used(), budget.threads());
            tasks_since_gain += tasks.len();
            for found in budget.spread(tasks, |task, budget| perform(task, rink, editor, budget)) {
                match found {
                    Some(Found::Game(game, opening)) => race.admit(game, opening),
                    Some(Found::Opening(opening)) => race.admit_opening(opening),
                    None => {}
                }
            }

            let best = race.leader();
            if best.loss < best_loss - rounding_error {
                tasks_since_gain = 0;
            }
            let may_be_optimal =
                best.loss < best_loss && score_at(best.loss - rounding_error) >= upper_bound;
            best_loss = best.loss;
            let is_optimal =
                may_be_optimal && exact_score(input, &output(best), budget) == Some(upper_bound);
            budget.report(if is_optimal { upper_bound } else { score_at(best.loss) }, is_optimal);
            let has_stopped_improving = tasks_since_gain > params::PATIENCE * free_count;
            if is_optimal || has_stopped_improving || budget.is_spent() {
                return output(best);
            }
        }
    }
}

fn perform(task: Task, rink: &Rink, editor: &Editor, budget: &mut Budget) -> Option<Found> {
    match task {
        Task::Edit(opening, mut rng) => {
            Some(Found::Opening(editor.climb(opening, &mut rng, budget)))
        }
        Task::Play(attempt) => {
            let game = attempt.play(rink, budget)?;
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
