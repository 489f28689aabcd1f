//! The table of two clusters together.
//!
//! Two states pair up if they agree on the sides between the clusters. A piece that is left without a
//! boundary side can never be joined to another, so it is allowed only as the whole route.
//!
//! Invariant: if all states are kept, each part of a route that lies in the cluster is dominated
//! by one of them. The time is linear in the pairs, of which few need their pieces joined.

use super::table::{CLOSED, Mask, Table, add_piece};
use crate::graph::sides::Length;
use grid_core::Budget;

/// Up to here, the longest pair is found by looking at all.
const PAIRS_BEFORE_SORTING: usize = 16;
/// A window keeps about this many states for each set of used sides.
const STATES_PER_SET: usize = 2;
/// On the effort clock, for starting a merge.
const NANOS_PER_MERGE: usize = 700;
/// For sorting a state of its tables.
const NANOS_PER_STATE: usize = 60;
/// For listing a pair of states.
const NANOS_PER_PAIR: usize = 10;
/// For joining a pair's pieces.
const NANOS_PER_JOIN: usize = 60;
/// Reading the clock this seldom costs nothing measurable.
const NANOS_PER_CLOCK_READ: usize = 50_000;

/// The boundary sides of two clusters that are merged.
#[derive(Clone, Copy, Default)]
pub struct Seam {
    /// Those between the two.
    pub shared: Mask,
    /// Those on the boundary of their union.
    pub kept: Mask,
}

/// A state of one of the two tables, with its used sides split as the seam says.
struct Half {
    kept: Mask,
    shared: Mask,
    length: Length,
    state: u32,
}

/// A state of the left table and one of the right.
pub type Pair = [u32; 2];

/// Which states a merge keeps, besides dropping those that are dominated.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Keep {
    #[default]
    All,
    /// A few for each set of used sides.
    Few,
    /// The same, but only for sets that differ from the present route's in two sides at most. Their
    /// number grows only with the square of the width, so a window can reach across open ground.
    Near,
}

/// Carries out one merge after another.
#[derive(Default)]
pub struct Merger {
    keep: Keep,
    /// The pair behind each state that has been made.
    pub origins: Vec<Pair>,
    /// Scratch space, as most merges are too small to pay for an allocation.
    halves: [Vec<Half>; 2],
    /// The pairs that use one set of sides, with their lengths.
    pairs: Vec<(Length, Pair)>,
    /// The pieces of the pair in hand.
    pieces: Vec<Mask>,
    /// Work that has yet to be charged.
    nanos: usize,
}

impl Merger {
    pub fn new(keep: Keep) -> Merger {
        Merger { keep, ..Merger::default() }
    }

    /// Returns `None` if the budget runs out, or if the table would have over `room` states.
    pub fn merge(
        &mut self,
        tables: [&Table; 2],
        seam: Seam,
        room: usize,
        budget: &mut Budget,
    ) -> Option<Table> {
        let [mut lefts, mut rights] = std::mem::take(&mut self.halves);
        sort_halves(tables[0], seam, &mut lefts);
        sort_halves(tables[1], seam, &mut rights);
        self.nanos += NANOS_PER_MERGE + NANOS_PER_STATE * (lefts.len() + rights.len());
        let mut merged = Table::with_capacity(lefts.len().max(rights.len()));
        let max_changes = if self.keep == Keep::Near { 2 } else { u32::MAX };
        let mut right_groups = Vec::from_iter(groups(&rights, tables[1], seam));
        if self.keep == Keep::Near {
            right_groups.sort_unstable_by_key(|&(changes, _)| changes);
        }
        for (left_changes, lefts) in groups(&lefts, tables[0], seam) {
            let is_allowed = |(changes, _): &&(u32, _)| left_changes + changes <= max_changes;
            for (_, rights) in right_groups.iter().take_while(is_allowed) {
                self.pair_up(lefts, rights);
                self.keep_best_pairs(tables, seam, &mut merged);
                if self.nanos > NANOS_PER_CLOCK_READ {
                    budget.charge(std::mem::take(&mut self.nanos));
                    if budget.is_spent() || merged.states.len() > room {
                        return None;
                    }
                }
            }
        }
        self.halves = [lefts, rights];

        // Keeping only some states may have dropped the present route's state.
        let pair = tables.map(|table| table.current as u32);
        let length = tables[0].current().length + tables[1].current().length;
        self.join(tables, pair, seam);
        merged.current = merged.dominating(0, &self.pieces, length).unwrap_or_else(|| {
            merged.push(&self.pieces, length);
            self.origins.push(pair);
            merged.states.len() - 1
        });
        Some(merged)
    }

    /// Sets `pairs`, from two lists that are sorted by their shared sides.
    fn pair_up(&mut self, lefts: &[Half], mut rights: &[Half]) {
        self.pairs.clear();
        for left in lefts {
            while rights.first().is_some_and(|right| right.shared < left.shared) {
                rights = &rights[1..];
            }
            for right in rights.iter().take_while(|right| right.shared == left.shared) {
                self.pairs.push((left.length + right.length, [left.state, right.state]));
            }
        }
        self.nanos += NANOS_PER_PAIR * self.pairs.len();
    }

    /// Makes a state of each of `pairs` that no other dominates, the longest first.
    fn keep_best_pairs(&mut self, tables: [&Table; 2], seam: Seam, merged: &mut Table) {
        let (first, mut fewest_pieces) = (merged.states.len(), usize::MAX);
        let mut taken = 0;
        while let Some((length, pair)) = take_longest(&mut self.pairs, taken) {
            taken += 1;
            if !self.join(tables, pair, seam) {
                continue;
            }
            let is_wanted = self.keep == Keep::All
                || merged.states.len() - first < STATES_PER_SET
                || self.pieces.len() < fewest_pieces;
            if is_wanted && merged.dominating(first, &self.pieces, length).is_none() {
                merged.push(&self.pieces, length);
                self.origins.push(pair);
                fewest_pieces = fewest_pieces.min(self.pieces.len());
                // One piece dominates all that is shorter, except for the empty state.
                match self.pieces[..] {
                    [CLOSED] => self.pairs.retain(|&(length, _)| length == 0),
                    [_] => break,
                    _ => {}
                }
            }
        }
        self.nanos += NANOS_PER_JOIN * taken;
    }

    /// Sets `pieces` to those that a pair makes. Returns false if one is cut off from another.
    #[inline]
    fn join(&mut self, [left, right]: [&Table; 2], pair: Pair, seam: Seam) -> bool {
        self.pieces.clear();
        self.pieces.extend(left.pieces(pair[0] as usize));
        for &piece in right.pieces(pair[1] as usize) {
            add_piece(&mut self.pieces, piece);
        }
        self.pieces.iter_mut().for_each(|piece| *piece &= seam.kept);
        if self.pieces == [0] {
            self.pieces[0] = CLOSED;
        }
        !self.pieces.contains(&0)
    }
}

fn sort_halves(table: &Table, seam: Seam, halves: &mut Vec<Half>) {
    halves.clear();
    halves.extend(table.states.iter().zip(0..).map(|(own, state)| Half {
        kept: own.used & seam.kept,
        shared: own.used & seam.shared,
        length: own.length,
        state,
    }));
    halves.sort_unstable_by_key(|half| (half.kept, half.shared));
}

/// The runs of sorted halves that keep the same sides, each with how many of those differ from the
/// present route's.
fn groups<'a>(
    halves: &'a [Half],
    table: &Table,
    seam: Seam,
) -> impl Iterator<Item = (u32, &'a [Half])> {
    let current = table.current().used & seam.kept;
    let runs = halves.chunk_by(|a, b| a.kept == b.kept);
    runs.map(move |run| ((run[0].kept ^ current).count_ones(), run))
}

/// Removes the longest pair, after so many others. Few are usually needed, so sorting waits.
#[inline]
fn take_longest(pairs: &mut Vec<(Length, Pair)>, taken: usize) -> Option<(Length, Pair)> {
    if taken < PAIRS_BEFORE_SORTING {
        let (longest, _) = pairs.iter().enumerate().max_by_key(|(_, (length, _))| *length)?;
        return Some(pairs.swap_remove(longest));
    }
    if taken == PAIRS_BEFORE_SORTING {
        pairs.sort_unstable_by_key(|&(length, _)| length);
    }
    pairs.pop()
}
