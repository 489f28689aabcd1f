//! Ejection chains: a few blocks of one level are relinked at once, each taking the next one's
//! target. Made one at a time, the same relinks would pass through a state with a cycle.
//!
//! A chain starts inside a path. It costs no move if it ends at the start of a path, or at the
//! target that its first block gave up. With three links, that hands a bend from one path to another:
//!
//! ```text
//!   a --> b --> c --> d          a --> b     c --> d
//!                                      |     ^
//!                                      v     |
//!         e --> f           =>         e --> f
//!         ^     |
//!         |     v
//!   g --> h     i --> j          g --> h --> i --> j
//! ```

use super::{relink::LinkChange, single_run::relink_run};
use crate::solver::cost;
use crate::solver::links::chains::graph::{Block, Link, run_length};
use crate::solver::links::{annealer::Annealer, schedule::Acceptance, tables::Stack};

/// An ejection chain's seams cost this much more, or it would break the runs into short pieces.
const EJECTION_SEAM_FACTOR: f32 = 4.2;
/// The most links that an ejection chain adds.
const MAX_EJECTION_LINKS: usize = 4;

/// Tries a chain that starts by giving link `new` to `block`. Returns whether it was made.
pub fn eject(
    annealer: &mut Annealer,
    stack: &Stack,
    block: Block,
    new: Link,
    acceptance: Acceptance,
) -> bool {
    let first = LinkChange { block, old: annealer.chains.graph.outgoing.at(block), new };
    let mut changes = [first; MAX_EJECTION_LINKS];
    if annealer.chains.graph.is_opposed(block, new) {
        return false;
    }
    let Some(count) = complete(annealer, &mut changes, 1) else { return false };
    annealer.nanos += cost::NANOS_PER_RUN * count;
    let (graph, changes) = (&annealer.chains.graph, &changes[..count]);
    let length = run_length(|above| {
        let differences =
            |change: &LinkChange| graph.changes_ahead(change.block + above, change.new);
        changes.iter().map(differences).fold(0, |any, bytes| any | bytes)
    });
    let acceptance =
        Acceptance { seam_price: EJECTION_SEAM_FACTOR * acceptance.seam_price, ..acceptance };
    relink_run(annealer, stack, changes, length, annealer.tables.for_length(acceptance, length))
}

/// Extends the first `count` of `changes`, by a depth-first search in random order, until no block
/// is left without a link. Returns how many changes that takes.
fn complete(annealer: &mut Annealer, changes: &mut [LinkChange], count: usize) -> Option<usize> {
    let (graph, last) = (&annealer.chains.graph, changes[count - 1]);
    let block = match graph.previous(graph.target(last.block, last.new)) {
        Some(ejected) if ejected != changes[0].block => ejected,
        _ => return Some(count),
    };
    if count == changes.len() || changes[..count].iter().any(|change| change.block == block) {
        return None;
    }
    annealer.nanos += cost::NANOS_PER_RUN;
    let (old, shuffle) = (graph.outgoing.at(block), annealer.rng.below(4));
    (0..4).find_map(|turn| {
        let (graph, new) = (&annealer.chains.graph, Link::DIRECTIONS[turn ^ shuffle]);
        let is_open = (new != old) & graph.is_possible(block, new) & !graph.is_opposed(block, new);
        changes[count] = LinkChange { block, old, new };
        if is_open { complete(annealer, changes, count + 1) } else { None }
    })
}
