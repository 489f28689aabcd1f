//! One block's change of link, and what it adds to the energy.
//!
//! The energy is the number of moves plus a price on each *seam*: a place where an edge of the
//! board is used at one level and not at the next, although it could be.
//!
//! ```text
//!   level   cell a   cell b
//!     5       o ------> o      Each arrow links a block of a to
//!     4       o ------> o      the block of b that is one level down.
//!           - - - seam - - -
//!     3       o         o
//! ```
//!
//! A seam ties the timing of two paths together, and with too many of them nearly every change
//! would close a cycle. Everything here takes constant time.

use crate::solver::links::chains::graph::{Block, Link, LinkGraph};
use std::ops::Range;

/// One block's link before and after a change. Either may be none.
#[derive(Clone, Copy)]
pub struct LinkChange {
    pub block: Block,
    pub old: Link,
    pub new: Link,
}

/// A block links in direction `new`, and displaces the links in the way.
///
/// If those are opposite sides of a square, the other two sides take their place, as in 2-opt:
///
/// ```text
///   block ---old_out--> o          block         o
///                                    |           ^
///                            =>     new      rivals_new
///                                    v           |
///   target <--old_in-- rival       target      rival
/// ```
#[derive(Clone, Copy)]
pub struct Relink {
    pub new: Link,
    /// The block's own old link.
    pub old_out: Link,
    /// The old link into its new target, from the *rival*.
    pub old_in: Link,
    /// Where the rival links instead, if anywhere.
    pub rivals_new: Link,
}

impl Relink {
    #[inline]
    pub fn at(graph: &LinkGraph, block: Block, new: Link) -> Relink {
        let old_out = graph.outgoing.at(block);
        let old_in = graph.incoming.at(graph.target(block, new));
        let is_square = old_out.is_some() & (old_in == old_out.back());
        let rivals_new = if is_square { new.back() } else { Link::NONE };
        Relink { new, old_out, old_in, rivals_new }
    }

    /// The rival of `block`, which means nothing unless `old_in` is a link.
    pub fn rival(self, graph: &LinkGraph, block: Block) -> Block {
        graph.source(graph.target(block, self.new), self.old_in)
    }

    /// The changes of `block` and of its rival. The second counts only if `old_in` is a link.
    #[inline]
    pub fn changes(self, graph: &LinkGraph, block: Block) -> [LinkChange; 2] {
        [
            LinkChange { block, old: self.old_out, new: self.new },
            LinkChange { block: self.rival(graph, block), old: self.old_in, new: self.rivals_new },
        ]
    }

    /// The moves that it adds at one level.
    pub fn added_moves(self) -> i32 {
        self.old_out.count() + self.old_in.count() - self.rivals_new.count() - 1
    }

    /// The seams that it adds between the last level that it changes and the block `outside`.
    #[inline]
    pub fn added_seams(self, graph: &LinkGraph, outside: Block) -> i32 {
        let [own, rivals] = self.changes(graph, outside);
        own.added_seams(graph, own.block) + rivals.added_seams(graph, rivals.block)
    }
}

impl LinkChange {
    /// The seams that it adds between the last level that it changes and the block `outside`.
    fn added_seams(self, graph: &LinkGraph, outside: Block) -> i32 {
        seam(graph, outside, self.new) - seam(graph, outside, self.old)
    }
}

/// The seams that are added by making `changes` on `levels`, which count up from theirs.
#[inline]
pub fn added_seams(graph: &LinkGraph, changes: &[LinkChange], levels: Range<usize>) -> i32 {
    let at_both_ends = |change: &LinkChange| {
        change.added_seams(graph, change.block + levels.start - 1)
            + change.added_seams(graph, change.block + levels.end)
    };
    changes.iter().map(at_both_ends).sum()
}

/// The seams that are added between `block` and a block next to it in its stack, if that one gains
/// `link`: −1 if `block` has the same link, 1 if it could have, and otherwise 0.
#[inline]
fn seam(graph: &LinkGraph, block: Block, link: Link) -> i32 {
    let is_same = graph.outgoing.at(block) == link;
    i32::from(graph.is_possible(block, link)) * (1 - 2 * i32::from(is_same))
}
