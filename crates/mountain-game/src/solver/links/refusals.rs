//! A cache of the links that were lately refused, each with the cycle that it would close.
//!
//! A cool annealing proposes the same impossible links in every sweep, and without this cache most
//! of the searching would go to them. Checking that a known cycle still stands is much quicker than
//! finding it again.
//!
//! Invariant: the cache only ever shortens searches, so it cannot make an answer illegal.

use super::graph::{Block, Link, LinkGraph};
use crate::solver::params::*;

/// So many links of a cycle are kept, which makes an entry two cache lines long.
const KEPT_LINKS: usize = 30;

/// A block and the link that leaves it, as one number. No block that exists has the key 0.
type Key = u32;

fn key(block: Block, link: Link) -> Key {
    (8 * block + link.index()) as Key
}

fn block_of(key: Key) -> Block {
    key as Block / 8
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The first links of the cycle. There are none if the search gave up.
    links: [Key; KEPT_LINKS],
    link_count: u8,
    /// How often the link was refused since then without proof that it still has to be.
    unproven_refusals: u8,
}

impl Entry {
    fn links(&self) -> &[Key] {
        &self.links[..self.link_count.into()]
    }
}

/// A hash table in which a new entry replaces whatever has its slot.
#[derive(Clone)]
pub struct Refusals {
    /// Most lookups miss, so the keys are kept apart, where they stay in the processor's cache.
    keys: Vec<Key>,
    entries: Vec<Entry>,
}

impl Refusals {
    pub fn new(graph: &LinkGraph) -> Refusals {
        let slots = (graph.size / ENTRIES_PER_REFUSAL).min(MAX_REFUSALS).next_power_of_two();
        Refusals { keys: vec![0; slots], entries: vec![Entry::default(); slots] }
    }

    /// Fibonacci hashing.
    fn slot(&self, key: Key) -> usize {
        let hash = u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        hash as usize & (self.keys.len() - 1)
    }

    /// How many visits a search for this link deserves, or `None` if it is not known to fail.
    pub fn search_limit(&mut self, graph: &LinkGraph, from: Block, link: Link) -> Option<usize> {
        let slot = self.slot(key(from, link));
        if self.keys[slot] != key(from, link) {
            return None;
        }
        let entry = &mut self.entries[slot];
        let is_whole_cycle = (1..KEPT_LINKS).contains(&entry.links().len());
        entry.unproven_refusals += u8::from(!is_whole_cycle);
        let stands = |&kept: &Key| key(block_of(kept), graph.outgoing.at(block_of(kept))) == kept;
        if entry.unproven_refusals > MAX_UNPROVEN_REFUSALS || !entry.links().iter().all(stands) {
            self.keys[slot] = 0;
            return None;
        }
        Some(if entry.links().is_empty() { SHORT_SEARCH_LIMIT } else { 0 })
    }

    /// Notes that a link would close a cycle with the links that leave these blocks, or with
    /// unknown links if there are none.
    pub fn insert(&mut self, graph: &LinkGraph, from: Block, link: Link, cycle: &[Block]) {
        let slot = self.slot(key(from, link));
        if cycle.is_empty() && self.keys[slot] == key(from, link) {
            return;
        }
        self.keys[slot] = key(from, link);
        let entry = &mut self.entries[slot];
        entry.unproven_refusals = 0;
        entry.link_count = cycle.len().min(KEPT_LINKS) as u8;
        for (kept, &block) in entry.links.iter_mut().zip(cycle) {
            *kept = key(block, graph.outgoing.at(block));
        }
    }

    /// The blocks of the cycle for which a link was refused, as far as they are known.
    pub fn cycle(&self, from: Block, link: Link) -> Vec<Block> {
        let slot = self.slot(key(from, link));
        if self.keys[slot] != key(from, link) {
            return Vec::new();
        }
        self.entries[slot].links().iter().copied().map(block_of).collect()
    }
}
