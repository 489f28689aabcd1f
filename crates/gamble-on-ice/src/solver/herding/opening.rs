//! Hill climbing on a game's first rocks, to keep probability out of side traps.
//!
//! Most of what a good game loses has strayed into a side trap within a dozen turns. A few rocks in
//! the right order can block the way in or open a way out, but a greedy choice seldom finds them. So
//! an edit inserts a few rocks near one such place, or moves them forward, and the opening is replayed.
//!
//! Invariant: an opening's rocks are distinct, outside the trap, and crush next to nothing. A replay
//! needs no values, so it costs a small part of a rollout, and most are given up after a few turns.
//! Tests replay edited openings.

use super::stranded::{leads_to_trap, stranded_cells, stranded_loss};
use super::{task::HerdedOrder, trap::Trap};
use crate::solver::chain::rink::{Axis, Rink};
use crate::solver::chain::simulation::Simulation;
use crate::{Input, solver::cost};
use grid_core::{Budget, CellIndex, Rng};
use std::ops::Range;

/// By the end of an opening, next to nothing still flows into side traps.
const OPENING_TURNS: usize = 96;
/// Later rocks that are kept to stand in for those that an edit holds up.
const SPARE_ROCKS: usize = 24;
/// A replay holds a rock back until it loses less than this.
const HARMLESS_LOSS: f32 = 5e-4;
/// On this turn, an edit must already show that it strands less.
const CHECKPOINT_TURN: usize = 12;
/// The stranded cells must then hold this much less.
const MIN_EARLY_SAVING: f32 = 1e-5;
/// A stranded cell with less probability is not worth an edit.
const MIN_SITE_PROBABILITY: f32 = 1e-4;
/// An edit works on cells that are this many straight lines from a stranded one.
const LINES_FROM_SITE: Range<usize> = 2..5;
/// It inserts up to this many rocks at the start.
const MAX_INSERTED_ROCKS: usize = 3;
/// This many edits take about as long as a rollout.
const EDITS_PER_TASK: usize = 40;

/// A cell on which an opening strands probability.
#[derive(Clone, Copy)]
struct Site {
    cell: CellIndex,
    /// Its probability at the checkpoint.
    early: f32,
}

#[derive(Clone)]
pub struct Opening {
    pub trap: Trap,
    /// The first `OPENING_TURNS` rocks, and then some spare ones.
    rocks: Vec<CellIndex>,
    /// The loss from what it crushes and what it strands.
    pub cost: f32,
    sites: Vec<Site>,
}

impl Opening {
    pub fn rocks(&self) -> &[CellIndex] {
        &self.rocks[..OPENING_TURNS]
    }

    /// Whether it strands anything that an edit could save.
    pub fn has_sites(&self) -> bool {
        !self.sites.is_empty()
    }
}

/// What all openings on one rink start from.
pub struct Editor {
    start: Simulation,
    /// Per cell, whether it is outside the largest pocket, so that no edit can free it.
    pub is_sealed: Vec<bool>,
}

impl Editor {
    pub fn new(input: &Input, rink: &Rink) -> Editor {
        let mut is_sealed = vec![true; rink.layout.cell_count()];
        let largest = crate::bound::pockets(input.rocks()).into_iter().max_by_key(Vec::len);
        largest.into_iter().flatten().for_each(|pos| is_sealed[rink.layout.cell(pos)] = false);
        Editor { start: Simulation::new(rink), is_sealed }
    }

    /// The opening of a game, if the rink is large enough to have one and there is time to edit it.
    pub fn opening_of(&self, game: &HerdedOrder, budget: &mut Budget) -> Option<Opening> {
        if budget.is_spent() {
            return None;
        }
        let rocks = game.order.rocks.get(..OPENING_TURNS + SPARE_ROCKS)?;
        let outside_trap = rocks.iter().copied().filter(|&rock| !game.trap.contains(rock));
        self.replay(game.trap, outside_trap.collect(), &[], budget)
    }

    /// Tries some edits, and keeps each that lowers the cost.
    pub fn climb(&self, mut opening: Opening, rng: &mut Rng, budget: &mut Budget) -> Opening {
        for _ in 0..EDITS_PER_TASK {
            if !opening.has_sites() || budget.is_spent() {
                break;
            }
            let edited =
                self.replay(opening.trap, self.edit(&opening, rng), &opening.sites, budget);
            if let Some(edited) = edited.filter(|edited| edited.cost < opening.cost) {
                opening = edited;
            }
        }
        opening
    }

    /// The opening's rocks with a few more near one site.
    fn edit(&self, opening: &Opening, rng: &mut Rng) -> Vec<CellIndex> {
        let site = opening.sites[rng.below(opening.sites.len())].cell;
        let mut rocks = opening.rocks.clone();
        for _ in 0..=rng.below(MAX_INSERTED_ROCKS) {
            let cell = self.cell_near(site, rng);
            if !opening.trap.contains(cell) {
                rocks.retain(|&rock| rock != cell);
                rocks.insert(0, cell);
            }
        }
        rocks
    }

    /// A random cell a few straight lines away from `site`, where a rock is likely to affect it.
    fn cell_near(&self, site: CellIndex, rng: &mut Rng) -> CellIndex {
        let (mut cell, mut axis) = (site, Axis::BOTH[rng.below(2)]);
        for _ in 0..rng.range(LINES_FROM_SITE) {
            let run = self.start.rink.run(cell, axis);
            let length = (run.last.index() - run.first.index()) / run.step + 1;
            (cell, axis) = (run.first + run.step * rng.below(length), axis.other());
        }
        cell
    }

    /// Each turn plays the first of `pending` that is harmless. Gives up if none is, or if `sites` hold
    /// no less at the checkpoint than they did.
    fn replay(
        &self,
        trap: Trap,
        mut pending: Vec<CellIndex>,
        sites: &[Site],
        budget: &mut Budget,
    ) -> Option<Opening> {
        let (mut state, mut at_checkpoint) = (self.start.clone(), None);
        for turn in 0..OPENING_TURNS {
            budget.charge(cost::turn_nanos(&state));
            if turn == CHECKPOINT_TURN {
                let saved: f32 =
                    sites.iter().map(|site| site.early - state.probability(site.cell)).sum();
                if !sites.is_empty() && saved < MIN_EARLY_SAVING {
                    return None;
                }
                at_checkpoint = Some(state.clone());
            }
            let loss = |rock: CellIndex| state.probability(rock) * (state.free_left - 1) as f32;
            let harmless = pending.iter().position(|&rock| loss(rock) < HARMLESS_LOSS)?;
            state.play(pending.remove(harmless));
        }
        let rocks = state.rocks.iter().chain(pending.iter().take(SPARE_ROCKS)).copied().collect();
        let (stranded, early) =
            (stranded_cells(&state, &leads_to_trap(&state.rink, trap)), at_checkpoint?);
        let is_site = |&&cell: &&CellIndex| {
            state.probability(cell) > MIN_SITE_PROBABILITY && !self.is_sealed[cell]
        };
        let site = |&cell| Site { cell, early: early.probability(cell) };
        let sites = stranded.iter().filter(is_site).map(site).collect();
        Some(Opening {
            trap,
            rocks,
            cost: state.loss as f32 + stranded_loss(&state, &stranded),
            sites,
        })
    }
}
