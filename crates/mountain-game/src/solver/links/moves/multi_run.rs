//! Relinking one edge of the board over several runs at once.
//!
//! This removes the seams between those runs, which changes of single runs can do only by passing
//! through worse states. It also clears links that run the other way, so it can reverse an edge.
//!
//! Invariant: a change that turns out too dear is rolled back whole. Pricing takes constant time
//! for each run, and the change a search of the order for each level.

use super::relink::Relink;
use crate::solver::cost;
use crate::solver::links::chains::graph::{Block, Link, LinkGraph, run_length};
use crate::solver::links::chains::{Chains, SEARCH_LIMIT};
use crate::solver::links::{annealer::Annealer, schedule::Acceptance};
use std::ops::Range;

/// A change of several runs is this much hotter.
const MULTI_RUN_HEAT: f32 = 1.5;
/// A change of several runs is extended no further once it exceeds its threshold by this much.
const MULTI_RUN_OVERSHOOT: f64 = 15.0;

/// Levels to relink, and the energy that may still be added by links that are refused.
struct Stretch {
    blocks: Range<Block>,
    slack: f32,
}

/// Gives link `new` to the longest acceptable stretch at the bottom of `blocks`.
pub fn relink_several_runs(
    annealer: &mut Annealer,
    blocks: Range<Block>,
    new: Link,
    acceptance: Acceptance,
) {
    let acceptance = Acceptance { threshold: MULTI_RUN_HEAT * acceptance.threshold, ..acceptance };
    let Some(Stretch { blocks, mut slack }) = longest_acceptable(annealer, blocks, new, acceptance)
    else {
        return;
    };
    // All links in the way go first, or those of one level would block the new link of the next.
    for (block, link) in clear_the_way(annealer.chains, blocks, new) {
        annealer.attempts += 1;
        // A level that is refused stays as a gap, which costs a move.
        if !annealer.chains.try_link(block, link, SEARCH_LIMIT) {
            slack -= 1.0;
            if slack < 0.0 {
                annealer.chains.roll_back();
                break;
            }
        }
    }
    annealer.chains.commit();
}

/// Cuts every link that is in the way of link `new` for `blocks`, and returns the links to add.
fn clear_the_way(chains: &mut Chains, blocks: Range<Block>, new: Link) -> Vec<(Block, Link)> {
    let mut changes = Vec::with_capacity(2 * blocks.len());
    for block in blocks.clone() {
        let relink = Relink::at(&chains.graph, block, new);
        if relink.old_out != new {
            changes.push((block, new));
            if relink.rivals_new.is_some() {
                changes.push((relink.rival(&chains.graph, block), relink.rivals_new));
            }
            chains.cut_after(block);
            chains.cut_before(chains.graph.target(block, new));
        }
    }
    for entered in blocks.start - 2..blocks.end {
        if chains.graph.incoming.at(entered) == new.back() {
            chains.cut_before(entered);
        }
    }
    changes
}

/// Sums the energy run by run from the bottom of `blocks`. One run alone is not a stretch, unless it
/// reverses the edge.
fn longest_acceptable(
    annealer: &mut Annealer,
    blocks: Range<Block>,
    new: Link,
    acceptance: Acceptance,
) -> Option<Stretch> {
    let graph = &annealer.chains.graph;
    let is_opposed_at = |block: Block| graph.incoming.at(block - 1) == new.back();
    // An opposing link just outside the stretch has to go as well.
    let end_energy = |relink: Relink, outside: Block| {
        acceptance.seam_price * relink.added_seams(graph, outside) as f32
            + f32::from(is_opposed_at(outside))
    };
    let mut below = Relink::at(graph, blocks.start, new);
    let mut energy = end_energy(below, blocks.start - 1);
    let mut stretch = None;
    let mut is_first = true;
    let mut block = blocks.start;
    while block < blocks.end && energy <= acceptance.threshold + MULTI_RUN_OVERSHOOT as f32 {
        annealer.nanos += cost::NANOS_PER_RUN;
        let length = run_length(|above| {
            graph.changes_ahead(block + above, new)
                | graph.incoming.changes_ahead(block - 1 + above)
        });
        let relink = Relink::at(graph, block, new);
        energy -= acceptance.seam_price * removed_seams(graph, below, relink, block) as f32;
        if relink.old_out != new {
            let is_opposed = is_opposed_at(block);
            energy += (relink.added_moves() + i32::from(is_opposed)) as f32 * length as f32;
            let slack = acceptance.threshold - energy - end_energy(relink, block + length);
            if slack >= 0.0 && (is_opposed || !is_first) {
                stretch = Some(Stretch { blocks: blocks.start..block + length, slack });
            }
        }
        is_first = false;
        below = relink;
        block += length;
    }
    stretch
}

/// The seams that vanish beneath `block` if both it and the block below are relinked.
///
/// ```text
///   block ---old_out--> o      1. Where `old_out` differs between the two levels, its seams go.
///     |                 ^      2. So do those of `old_in`.
///    new           rivals_new  3. Where `rivals_new` does not go on, it is charged a seam. That is too
///     v                 |         much if its stack ends there, or has the same link already.
///   target <--old_in-- rival
/// ```
#[inline]
pub fn removed_seams(graph: &LinkGraph, below: Relink, here: Relink, block: Block) -> i32 {
    let (mut of_old_out, mut of_old_in, mut of_rivals_new) = (0, 0, 0);
    if below.old_out != here.old_out {
        of_old_out = i32::from(graph.is_possible(block, below.old_out)) + here.old_out.count();
    }
    if below.old_in != here.old_in {
        // If `old_in` is the new link itself, it is also `old_out`, and was counted as that.
        let could_go_on = graph.is_possible(below.rival(graph, block), below.old_in);
        of_old_in = i32::from(below.old_in != below.new && could_go_on)
            + i32::from(here.old_in != here.new && here.old_in.is_some());
    }
    if below.old_in != here.old_in || below.rivals_new != here.rivals_new {
        of_rivals_new = below.rivals_new.count() + here.rivals_new.count();
    }
    of_old_out + of_old_in - of_rivals_new
}
