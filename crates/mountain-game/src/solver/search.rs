//! The stages of a search: the two starts, and the annealing of links from each.
//!
//! Invariant: `best` is the best answer that any stage has produced.

use super::answer::{Answer, Report};
use super::links::chains::Chains;
use super::{coarse, coarse::FINE_START_PROGRESS, cost, links, path_cover};
use crate::Input;
use grid_core::{Budget, Rng};
use std::ops::Range;

/// If covers are the start, they get this share of the time.
pub const COVER_SHARE: f64 = 0.35;
/// A cover is judged by an annealing of so many setups.
const TRIAL_SETUPS: f64 = 45.0;
/// Any start is annealed warm for this share of the time, and then cool.
const WARM_SHARE: f64 = 0.62;
/// Where the warm round starts in the cooling, which runs from 0 to 1.
const WARM_PROGRESS: f64 = 0.5;
/// Where the cool round starts.
pub const COOL_PROGRESS: f64 = 0.77;
/// The coarse start gets so many setups. With fewer, the lower copy has no time to form its paths.
const COARSE_SETUPS: f64 = 60.0;
/// It gets a share of the time in this range, whatever that makes in setups.
const COARSE_SHARES: Range<f64> = 0.22..0.42;
/// The coarse start has won if it cuts the best cover's gap to this share.
const CLEAR_LEAD: f64 = 0.6;
/// Otherwise that cover is annealed for this share of the time.
const RIVAL_SHARE: f64 = 0.25;

pub struct Search<'a> {
    pub input: &'a Input,
    /// No answer has fewer moves, so the search ends if it gets there.
    pub fewest_moves: usize,
    pub rng: Rng,
    pub report: Report<'a>,
    pub best: Option<Answer>,
}

impl<'a> Search<'a> {
    /// Anneals the links of a lower copy of the board, and then those of the board itself.
    pub fn anneal_from_coarse(&mut self, budget: &mut Budget) {
        // The moves of a coarse board say nothing about ours.
        let (report, unlinked_moves) = (self.reporter(), self.input.blocks());
        let report_best = |_, budget: &Budget| report(unlinked_moves, budget);
        let needed_share = COARSE_SETUPS * cost::setup_seconds(self.input) / budget.left();
        let share = needed_share.clamp(COARSE_SHARES.start, COARSE_SHARES.end);
        let mut chains = budget.with_share(share, |budget| {
            coarse::start(self.input, &mut self.rng, budget, &report_best)
        });
        budget.with_share(WARM_SHARE, |budget| {
            self.anneal(&mut chains, FINE_START_PROGRESS..COOL_PROGRESS, budget)
        });
        // Windows are too small to show what is lost on a wide plain, so a cover may still overtake.
        let gap = |moves: usize| (moves - self.fewest_moves) as f64;
        if gap(chains.graph.moves) > CLEAR_LEAD * gap(self.best_moves()) {
            budget.with_share(RIVAL_SHARE, |budget| self.anneal_best(WARM_PROGRESS, budget));
        }
        if chains.graph.moves < self.best_moves() {
            self.finish(chains, COOL_PROGRESS, budget);
        } else {
            self.reheat_best(budget);
        }
    }

    /// Chooses among path covers, and anneals the links of the best answer.
    pub fn anneal_from_covers(&mut self, budget: &mut Budget) {
        budget.with_share(COVER_SHARE, |budget| self.try_covers(budget));
        self.reheat_best(budget);
    }

    /// The annealing hardly changes a cover's longest paths, so it pays to make several and anneal each briefly.
    pub fn try_covers(&mut self, budget: &mut Budget) {
        let trial_seconds = TRIAL_SETUPS * cost::setup_seconds(self.input);
        while !self.is_over(budget) {
            let cover = self.cover(budget);
            let chains = self.links_of(&cover, budget);
            self.best = Some(cover.or_better(self.best.take()));
            if let Some(chains) = chains {
                budget.with_seconds(trial_seconds, |budget| {
                    self.finish(chains, WARM_PROGRESS, budget)
                });
            }
        }
    }

    /// Heat frees a poor answer and ruins a good one, so a cool round follows a warm one.
    pub fn reheat_best(&mut self, budget: &mut Budget) {
        budget.with_share(WARM_SHARE, |budget| self.anneal_best(WARM_PROGRESS, budget));
        self.anneal_best(COOL_PROGRESS, budget);
    }

    pub fn cover(&mut self, budget: &mut Budget) -> Answer {
        let cover = path_cover::answer(self.input, self.fewest_moves, &mut self.rng, budget);
        self.reporter()(cover.moves, budget);
        cover
    }

    pub fn anneal_best(&mut self, first_progress: f64, budget: &mut Budget) {
        if let Some(chains) = self.best.as_ref().and_then(|best| self.links_of(best, budget)) {
            self.finish(chains, first_progress, budget);
        }
    }

    /// The links of an answer, unless it is optimal or there is no time to anneal them.
    fn links_of(&self, answer: &Answer, budget: &mut Budget) -> Option<Chains> {
        let nanos = cost::setup_nanos(self.input);
        (answer.moves > self.fewest_moves && budget.left() > cost::seconds(2 * nanos)).then(|| {
            budget.charge(nanos);
            Chains::new(self.input, &answer.steps)
        })
    }

    /// Anneals from this point of the cooling to its end, and keeps the result if it is the best.
    fn finish(&mut self, mut chains: Chains, first_progress: f64, budget: &mut Budget) {
        self.anneal(&mut chains, first_progress..1.0, budget);
        if chains.graph.moves < self.best_moves() {
            self.best = Some(Answer { steps: chains.steps().collect(), moves: chains.graph.moves });
        }
    }

    fn anneal(&mut self, chains: &mut Chains, progress: Range<f64>, budget: &mut Budget) {
        let (report, rng) = (&self.reporter(), &mut self.rng);
        links::anneal(self.input, chains, progress, self.fewest_moves, rng, budget, report);
    }

    /// Tells the caller about a number of moves, or about the best answer if that has fewer.
    fn reporter(&self) -> impl Fn(usize, &Budget) + use<'a> {
        let (best_moves, report) = (self.best_moves(), self.report);
        move |moves, budget| report(moves.min(best_moves), budget)
    }

    pub fn best_moves(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| best.moves)
    }

    pub fn is_over(&self, budget: &Budget) -> bool {
        self.best.as_ref().is_some_and(|best| best.moves == self.fewest_moves || budget.is_spent())
    }
}
