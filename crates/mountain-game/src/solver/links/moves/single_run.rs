//! Relinking a few blocks over one run of levels: the annealing's commonest change.
//!
//! Invariant: if some level is refused, the levels before it are kept only if that shorter change
//! is acceptable by itself. Pricing takes constant time, and the change a search of the order for
//! each new link.

use super::link_and_cut::link_and_cut;
use super::relink::{LinkChange, added_seams};
use crate::solver::links::chains::graph::Link;
use crate::solver::links::{annealer::Annealer, schedule::Acceptance, tables::Stack};
use std::ops::Range;

/// Makes `changes` on `length` levels from theirs up, if the energy is acceptable, and as far as
/// they can be played. Returns whether any level changed.
#[inline]
pub fn relink_run(
    annealer: &mut Annealer,
    stack: &Stack,
    changes: &[LinkChange],
    length: usize,
    acceptance: Acceptance,
) -> bool {
    let added_moves: i32 =
        changes.iter().map(|change| change.old.count() - change.new.count()).sum();
    let LinkChange { block, new, .. } = changes[0];
    let bias: f32 = changes.iter().map(|&change| bias(annealer, stack, change, length)).sum();
    let energy_per_level = added_moves as f32 - bias;
    let is_acceptable = |graph: &_, levels: &Range<usize>| {
        let seams = added_seams(graph, changes, levels.clone());
        energy_per_level * levels.len() as f32 + acceptance.seam_price * seams as f32
            <= acceptance.threshold
    };

    // The targets' chains will move in time. Starting with the one that lies furthest in that
    // direction clears the way for the next.
    let mut levels = 0..length;
    while !levels.is_empty() && is_acceptable(&annealer.chains.graph, &levels) {
        let order = &annealer.chains.order;
        let is_upwards = order.time(annealer.chains.graph.target(block, new)) < order.time(block);
        let Err(refused) = annealer.relink_levels(changes, levels.clone(), is_upwards) else {
            return true;
        };
        if refused.levels_done == 0 && added_moves < 0 {
            let level = if is_upwards { levels.start } else { levels.end - 1 };
            return link_and_cut(annealer, changes, level, refused.change, acceptance);
        }
        if is_upwards {
            levels.end = levels.start + refused.levels_done;
        } else {
            levels.start = levels.end - refused.levels_done;
        }
    }
    false
}

/// By how much the vortex and the guide favour a change in or near `stack`, per level.
#[inline]
fn bias(
    annealer: &Annealer,
    stack: &Stack,
    LinkChange { block, old, new }: LinkChange,
    length: usize,
) -> f32 {
    let by_vortex = stack.drift[new.index()] - stack.drift[old.index()];
    let by_guide = annealer.tables.guide.as_ref().map_or(0.0, |guide| {
        let preference = |link: Link| guide.preference(block, length, link);
        (preference(new) - preference(old)) / length as f32
    });
    annealer.params.drift * by_vortex + annealer.params.guide_weight * by_guide
}
