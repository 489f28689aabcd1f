//! Coarse to fine: a start made by annealing a lower copy of the board.
//!
//! While the annealing is hot, it settles where the paths run, and changes many levels at a time.
//! On a board with fewer levels, each such change has fewer links to make and shorter chains to check.

use super::links::chains::{Chains, SEARCH_LIMIT};
use super::{answer::Report, cost, links};
use crate::Input;
use crate::relaxation::program::LOWEST;
use grid_core::{Budget, Pos, Rng};

/// So many levels become one.
const COARSE_FACTOR: u16 = 3;
/// A copy with a greater mean height starts from a still lower one.
const MAX_COARSE_HEIGHT: f64 = 20.0;
/// That one gets this share of the time.
const COARSER_SHARE: f64 = 0.3;
/// The copy is annealed up to this point of the cooling, which runs from 0 to 1.
const COARSE_END_PROGRESS: f64 = 0.6;
/// The taller board goes on from this point.
pub const FINE_START_PROGRESS: f64 = 0.33;
/// Copying the links may visit so many blocks for each block. A contest board needs about ten.
const MAX_STRETCH_VISITS_PER_BLOCK: usize = 60;

/// Links that follow those of a lower copy of the board. That copy is annealed until the budget is
/// spent, and copying its links takes a few setups more.
pub fn start(input: &Input, rng: &mut Rng, budget: &mut Budget, report: Report) -> Chains {
    let coarse = input.map_heights(|height| height.div_ceil(COARSE_FACTOR));
    let (mut chains, first_progress) = if coarse.mean_height() > MAX_COARSE_HEIGHT {
        let anneal_lower = |budget: &mut Budget| start(&coarse, rng, budget, report);
        (budget.with_share(COARSER_SHARE, anneal_lower), FINE_START_PROGRESS)
    } else {
        (Chains::unlinked(&coarse), 0.0)
    };
    let progress = first_progress..COARSE_END_PROGRESS;
    links::anneal(&coarse, &mut chains, progress, 0, rng, budget, report);
    let fine = stretch(input, &chains);
    let searching = cost::NANOS_PER_VISITED_BLOCK * fine.order.visited_block_count;
    budget.charge(searching + cost::NANOS_PER_STRETCHED_BLOCK * input.blocks());
    fine
}

/// Gives each block the link of its coarse block, where that can be played. It gives up where
/// the chains are so long that this is slow, as a cover is the better start there anyway.
fn stretch(input: &Input, coarse: &Chains) -> Chains {
    let mut chains = Chains::unlinked(input);
    let most_visits = MAX_STRETCH_VISITS_PER_BLOCK * input.blocks();
    let mut reaching: Vec<Pos> = input.heights().positions().collect();
    for level in LOWEST..=input.tallest().into() {
        reaching.retain(|&pos| usize::from(input.heights()[pos]) >= level);
        let coarse_level = level.div_ceil(COARSE_FACTOR.into()).max(LOWEST);
        for &pos in &reaching {
            let link = coarse.graph.outgoing.at(coarse.graph.floor(pos) + coarse_level);
            chains.link_if_free(chains.graph.floor(pos) + level, link, SEARCH_LIMIT);
            if chains.order.visited_block_count > most_visits {
                return chains;
            }
        }
    }
    chains
}
