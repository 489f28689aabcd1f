//! Link and cut: an exchange for a change that would save a move, but meets a link running the other way.
//!
//! That link is cut to make room. The number of moves stays the same, but the obstacle has moved to a
//! place where it may be easier to remove. Only links at the end of a run are cut, since any other would
//! leave two new seams.
//!
//! Invariant: if the change is still refused, nothing changes.

use super::relink::{LinkChange, added_seams};
use crate::solver::links::chains::graph::{Block, Link};
use crate::solver::links::{annealer::Annealer, schedule::Acceptance};

/// Tries `changes` again on the one level where `refused` failed, which is `level` above theirs.
/// Returns whether they were made.
pub fn link_and_cut(
    annealer: &mut Annealer,
    changes: &[LinkChange],
    level: usize,
    refused: LinkChange,
    acceptance: Acceptance,
) -> bool {
    let graph = &annealer.chains.graph;
    let ends_a_run = |block: Block| {
        let link = graph.outgoing.at(block);
        graph.outgoing.at(block + 1) != link || graph.outgoing.at(block - 1) != link
    };
    let is_relinked = |block: Block| changes.iter().any(|change| change.block + level == block);
    let may_go = |&block: &Block| ends_a_run(block) && !is_relinked(block);
    let Some(block) = graph.opposing(refused.block, refused.new).find(may_go) else {
        return false;
    };

    let cut = LinkChange { block, old: graph.outgoing.at(block), new: Link::NONE };
    let seams = added_seams(graph, changes, level..level + 1) + added_seams(graph, &[cut], 0..1);
    if acceptance.seam_price * seams as f32 > acceptance.threshold {
        return false;
    }
    annealer.chains.cut_after(block);
    annealer.relink_levels(changes, level..level + 1, true).is_ok()
}
