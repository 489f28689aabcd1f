//! Annealing from a caller's answer, with as much heat as that answer can stand.
//!
//! Heat frees a poor answer and ruins a good one, and the moves alone do not tell which it is. So a
//! short, cool round goes first: only a poor answer gains much from it.
//!
//! Invariant: each round starts from the best answer so far, and replaces it only by a better one.

use super::links::Start;
use super::{Answer, anneal_with_restarts, by_path_cover, cover_upper_layer, params::*};
use super::{has_time_for_links, has_time_from_scratch, quick_bound, search, two_layers};
use crate::score::count_moves;
use crate::{Input, Output};
use grid_core::{Budget, Pos, Rng};

/// An answer that is no worse than `start`.
pub fn search_from(
    input: &Input,
    start: Answer,
    fewest_moves: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Answer {
    // With the same random choices, the search would only repeat the one that made the start.
    let rng = &mut Rng::new(rng.bits() ^ start.moves as u64);
    let Some([upper, lower]) = two_layers(input) else {
        return reheat(input, start, fewest_moves, rng, budget);
    };
    let mut left_above = upper.heights().clone();
    let is_upper = |&pos: &Pos| {
        let height = left_above[pos];
        left_above[pos] = height.saturating_sub(1);
        height > 0
    };
    let (upper_steps, lower_steps) = start.steps.iter().copied().partition(is_upper);
    let first = better(judged(&upper, upper_steps), cover_upper_layer(input, &upper, rng, budget));
    let rest =
        reheat(&lower, judged(&lower, lower_steps), quick_bound(&lower, budget), rng, budget);
    better(start, first.followed_by(rest))
}

fn reheat(
    input: &Input,
    mut best: Answer,
    fewest_moves: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Answer {
    if best.moves == fewest_moves || budget.is_spent() {
        return best;
    }
    // With little time, annealing cannot make up what a start lacks against a plain cover.
    let is_short = !has_time_from_scratch(input, budget);
    if !has_time_for_links(input, budget)
        || is_short && by_path_cover(input, 0.0, rng, budget).moves < best.moves
    {
        return better(best, search(input, fewest_moves, rng, budget));
    }

    let mut round = |best: &mut Answer, share: f64, first_progress: f64| {
        let start = Start::Best { first_progress };
        budget.with_share(share, |budget| {
            anneal_with_restarts(input, best, start, fewest_moves, rng, budget)
        })
    };
    if !is_short {
        let start_moves = best.moves as f64;
        round(&mut best, PROBE_SHARE, COOL_PROGRESS);
        if 1.0 - best.moves as f64 / start_moves > WEAK_START_SAVING {
            round(&mut best, 1.0, 0.0);
            return best;
        }
        round(&mut best, WARM_SHARE, WARM_PROGRESS);
    }
    round(&mut best, 1.0, COOL_PROGRESS);
    best
}

fn judged(layer: &Input, steps: Vec<Pos>) -> Answer {
    let moves = count_moves(layer, &Output::from(steps.clone()));
    Answer { steps, moves: moves.expect("a layer of a legal answer is legal") }
}

fn better(kept: Answer, other: Answer) -> Answer {
    if other.moves < kept.moves { other } else { kept }
}
