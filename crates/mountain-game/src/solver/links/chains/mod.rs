//! An answer as links between blocks, changed in transactions that keep it playable.
//!
//! Invariant: after every call, the topological order is valid for the links. A change can be rolled
//! back until it is committed, in about the time that it took to make.

pub mod graph;
mod order;

use crate::Input;
use graph::{Block, Link, LinkGraph};
use grid_core::Pos;
use order::TopologicalOrder;
use std::cmp::Reverse;

/// A link is refused if this many visits cannot show it playable. Longer searches mostly fail.
pub const SEARCH_LIMIT: usize = 180;
/// After a refusal, links like it get this shorter limit.
const SHORT_SEARCH_LIMIT: usize = 16;
/// They keep it until they have been refused so many times more.
const DOUBTED_TRIES: u8 = 8;

/// A block whose outgoing link was changed, and the link that it had.
#[derive(Clone, Copy)]
struct JournalEntry {
    block: u32,
    old: Link,
}

#[derive(Clone)]
pub struct Chains {
    pub graph: LinkGraph,
    pub order: TopologicalOrder,
    /// Per direction and group of four blocks, how many more searches are cut short after a refusal.
    /// A cool annealing proposes the same impossible links in every sweep, and they are the dearest.
    doubts: Vec<[u8; 4]>,
    journal: Vec<JournalEntry>,
}

impl Chains {
    /// Every block is a move of its own, and the board is lowered level by level.
    pub fn unlinked(input: &Input) -> Chains {
        let graph = LinkGraph::unlinked(input);
        let mut heads: Vec<u32> = graph.heads().map(|head| head as u32).collect();
        heads.sort_by_cached_key(|&head| Reverse(head % graph.levels as u32));
        Chains::in_order(graph, &heads)
    }

    /// The chains of the legal answer `steps`.
    pub fn new(input: &Input, steps: &[Pos]) -> Chains {
        let mut graph = LinkGraph::unlinked(input);
        let mut heights = input.heights().clone();
        let mut heads = Vec::new();
        let mut previous = 0;
        for &pos in steps {
            let block = graph.floor(pos) + usize::from(heights[pos]);
            heights[pos] -= 1;
            match Link::DIRECTIONS.into_iter().find(|&link| graph.target(previous, link) == block) {
                Some(link) => graph.add(previous, link),
                None => heads.push(block as u32),
            }
            previous = block;
        }
        Chains::in_order(graph, &heads)
    }

    fn in_order(graph: LinkGraph, heads: &[u32]) -> Chains {
        let order = TopologicalOrder::new(&graph, heads);
        let doubts = vec![[0; 4]; graph.size.div_ceil(4)];
        Chains { graph, order, doubts, journal: Vec::new() }
    }

    /// The steps of the moves, in a playable order.
    pub fn steps(&self) -> impl Iterator<Item = Pos> + use<'_> {
        let heads = self.order.heads_in_order(&self.graph);
        let blocks = heads.into_iter().flat_map(|head| self.graph.chain_from(head as Block));
        blocks.map(|block| self.graph.pos(block))
    }

    /// Links the last block of one chain to the first of another, if `limit` visits show that this
    /// can be played. Returns whether it did; a refusal changes no link.
    #[inline]
    pub fn try_link(&mut self, from: Block, link: Link, limit: usize) -> bool {
        let to = self.graph.target(from, link);
        let is_aligned = !self.graph.is_opposed(from, link)
            && (self.order.align_alone(&self.graph, from, to) || self.search(from, link, limit));
        if is_aligned {
            self.graph.add(from, link);
            self.journal.push(JournalEntry { block: from as u32, old: Link::NONE });
        }
        is_aligned
    }

    /// Gives `link` to a block that has none and commits, if nothing is in the way.
    pub fn link_if_free(&mut self, from: Block, link: Link, limit: usize) {
        if self.graph.is_possible(from, link)
            && self.graph.previous(self.graph.target(from, link)).is_none()
        {
            self.try_link(from, link, limit);
            self.commit();
        }
    }

    /// Aligns the two chains by moving others too.
    fn search(&mut self, from: Block, link: Link, limit: usize) -> bool {
        let doubt = &mut self.doubts[from / 4][link.index() % 4];
        let limit = if *doubt > 0 { SHORT_SEARCH_LIMIT } else { limit };
        let checkpoint = self.order.checkpoint();
        let is_aligned = self.order.align(&self.graph, from, self.graph.target(from, link), limit);
        if !is_aligned {
            *doubt = doubt.checked_sub(1).unwrap_or(DOUBTED_TRIES);
            self.order.roll_back(checkpoint);
        }
        is_aligned
    }

    /// Drops the link that leaves `from`, if there is one.
    #[inline]
    pub fn cut_after(&mut self, from: Block) {
        let old = self.graph.outgoing.at(from);
        if old.is_some() {
            self.graph.remove(from);
            self.journal.push(JournalEntry { block: from as u32, old });
        }
    }

    /// Drops the link that enters `to`, if there is one.
    #[inline]
    pub fn cut_before(&mut self, to: Block) {
        if let Some(from) = self.graph.previous(to) {
            self.cut_after(from);
        }
    }

    /// Undoes every change since the last commit.
    pub fn roll_back(&mut self) {
        self.order.roll_back(0);
        for JournalEntry { block, old } in self.journal.drain(..).rev() {
            match old {
                Link::NONE => self.graph.remove(block as Block),
                link => self.graph.add(block as Block, link),
            }
        }
    }

    #[inline]
    pub fn commit(&mut self) {
        self.journal.clear();
        self.order.commit(&self.graph);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Output, score};
    use grid_core::{Grid, Rng};

    /// The naive check: whether a chain that lies on top can always be found and played.
    fn is_playable(input: &Input, graph: &LinkGraph) -> bool {
        let mut heights = input.heights().clone();
        let mut heads: Vec<Block> = graph.heads().collect();
        loop {
            let is_on_top = |block: Block| block % graph.levels == heights[graph.pos(block)].into();
            let playable = heads.iter().position(|&head| graph.chain_from(head).all(is_on_top));
            let Some(place) = playable else { return heads.is_empty() };
            let head = heads.swap_remove(place);
            graph.chain_from(head).for_each(|block| heights[graph.pos(block)] -= 1);
        }
    }

    /// Frees both ends of a random possible link, and returns it.
    fn free_random_link(chains: &mut Chains, rng: &mut Rng) -> (Block, Link) {
        loop {
            let (block, link) = (rng.below(chains.graph.size), Link::DIRECTIONS[rng.below(4)]);
            let exists = chains.graph.outgoing.at(block) != Link::ABSENT;
            if exists && chains.graph.is_possible(block, link) {
                chains.cut_after(block);
                chains.cut_before(chains.graph.target(block, link));
                return (block, link);
            }
        }
    }

    fn board(rng: &mut Rng) -> Input {
        Input::new(Grid::from_fn(3, 4, |_| rng.range(2..8) as u16)).unwrap()
    }

    #[test]
    fn a_link_is_made_exactly_when_it_can_be_played_and_the_steps_stay_legal() {
        let mut rng = Rng::new(1);
        let mut outcomes = [0; 2];
        for _ in 0..5 {
            let input = board(&mut rng);
            let mut chains = Chains::unlinked(&input);
            for _ in 0..4_000 {
                let (block, link) = free_random_link(&mut chains, &mut rng);
                let mut unchecked = chains.graph.clone();
                unchecked.add(block, link);
                // A search may find the times too crowded, which a commit mends. The next searches
                // are then short.
                let is_linked = (0..=2 * DOUBTED_TRIES + 1).any(|_| {
                    let is_linked = chains.try_link(block, link, usize::MAX);
                    chains.commit();
                    is_linked
                });
                assert_eq!(is_linked, is_playable(&input, &unchecked));
                outcomes[usize::from(is_linked)] += 1;
                let points = score(&input, &Output::from(Vec::from_iter(chains.steps()))).unwrap();
                assert!(points >= crate::rules::points(chains.graph.moves));
            }
        }
        assert!(outcomes.iter().all(|&count| count > 4_000), "{outcomes:?}");
    }

    #[test]
    fn rolling_back_restores_the_links_and_their_order() {
        let mut rng = Rng::new(2);
        let mut chains = Chains::unlinked(&board(&mut rng));
        for round in 0..2_000 {
            let before = chains.clone();
            for _ in 0..5 {
                let (block, link) = free_random_link(&mut chains, &mut rng);
                chains.try_link(block, link, rng.below(12));
            }
            if round % 2 == 0 {
                chains.roll_back();
                assert_eq!(chains.graph.outgoing.changes_since(&before.graph.outgoing), []);
                let is_restored = |block| chains.order.time(block) == before.order.time(block);
                assert!((0..chains.graph.size).all(is_restored));
            }
            chains.commit();
        }
    }
}
