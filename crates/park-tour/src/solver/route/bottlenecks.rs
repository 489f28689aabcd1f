//! A weighted T-join, which spares the bottlenecks of an overgrown park.
//!
//! If a T-join removes all the sides of a small cut, whatever lies behind that cut becomes a stray piece.
//! The sides of such a cut lie between faces that reach round the piece, and so are large if the piece is.
//! Each side is therefore weighted by the size of the smaller of its two faces. The odd squares are paired
//! as in `parity`, but by Dijkstra's algorithm, and those with the heaviest sides choose first.
//!
//! The weights are our own. Each search is short while many odd squares are left. A test checks what the
//! quick answer reaches on overgrown parks.

use super::parity::flip_path;
use super::state::SearchState;
use crate::solver::cost::{NANOS_PER_WEIGHTED_VISIT, WEIGHTED_PARITY_SECONDS};
use grid_core::{Budget, Dir, Pos};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The parity is fixed again, by weight, if the stray pieces add up to this share of the longest piece.
const BOTTLENECK_STRAY_SHARE: f64 = 0.04;
/// That takes at most this share of the time, as the pieces have still to be joined.
const WEIGHTED_SHARE: f64 = 0.5;

/// Fixes the parity of `component` afresh, if too much of it is in stray pieces and there is time.
/// Returns false if the budget ran out all the same.
pub fn spare_bottlenecks(state: &mut SearchState, component: &[Pos], budget: &mut Budget) -> bool {
    if budget.left() < WEIGHTED_PARITY_SECONDS * component.len() as f64 {
        return true;
    }
    let (_, stray_share) = state.update_best(component, budget);
    if stray_share < BOTTLENECK_STRAY_SHARE {
        return true;
    }
    component.iter().for_each(|&pos| state.used[pos] = state.open[pos]);
    let face_sizes = state.faces(component, &[], budget).sizes();
    let mut starts = component.to_vec();
    starts.retain(|&pos| state.used[pos].is_odd());
    // The key is coarse, so that most starts stay in row order, which is kind to the cache.
    starts.sort_by_cached_key(|&pos| {
        let weights = state.open[pos].iter().map(|dir| flip_weight(state, pos, dir, &face_sizes));
        Reverse(weights.sum::<usize>().ilog2())
    });
    budget.with_share(WEIGHTED_SHARE, |budget| {
        let mut reached = Vec::new();
        for start in starts {
            if state.used[start].is_odd() && !budget.is_spent() {
                let end = nearest_odd_by_weight(state, start, &mut reached, &face_sizes);
                budget.charge(NANOS_PER_WEIGHTED_VISIT * reached.len());
                flip_path(&mut state.used, &mut state.came_from, end, &mut reached);
            }
        }
    });
    // Any odd squares that are left have the lightest sides.
    state.make_even(component, budget)
}

/// What it costs to flip a side. One that has been removed costs nothing to put back.
fn flip_weight(state: &SearchState, pos: Pos, dir: Dir, face_sizes: &[usize]) -> usize {
    let labels = state.labels.as_ref().expect("the faces have been found");
    let size = |pos: Pos, dir: Dir| face_sizes[labels[pos].faces[dir as usize] as usize];
    let smaller_face = size(pos, dir).min(size(pos.step(dir), dir.opposite()));
    if state.used[pos].has(dir) { smaller_face } else { 0 }
}

/// Like `nearest_odd`, but by the sum of the weights on the way.
fn nearest_odd_by_weight(
    state: &mut SearchState,
    start: Pos,
    reached: &mut Vec<Pos>,
    face_sizes: &[usize],
) -> Pos {
    let mut queue = BinaryHeap::new();
    let (mut pos, mut distance) = (start, 0);
    let is_new = |state: &SearchState, pos: Pos| pos != start && state.came_from[pos].is_none();
    while pos == start || !state.used[pos].is_odd() {
        for dir in state.open[pos].iter().filter(|&dir| is_new(state, pos.step(dir))) {
            let further = distance + flip_weight(state, pos, dir, face_sizes);
            queue.push((Reverse(further), pos.step(dir), dir.opposite() as usize));
        }
        let nearest = std::iter::from_fn(|| queue.pop()).find(|entry| is_new(state, entry.1));
        let back;
        (Reverse(distance), pos, back) = nearest.expect("the odd squares are even in number");
        state.came_from[pos] = Some(Dir::ALL[back]);
        reached.push(pos);
    }
    pos
}
