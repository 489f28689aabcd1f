//! A dynamic topological order of the chains, with a journal for undoing changes.
//!
//! Invariant: the blocks of a chain share one time, and every block is earlier than the one beneath
//! it. Playing the chains by time is then legal. As each block stores its own time, cutting a chain
//! costs nothing here. Linking two usually moves one of them, and otherwise needs a `search`.

mod search;

use super::graph::{Block, LinkGraph};

type Time = i64;

/// The distance between freshly spaced times. Ten million chains stay within `HORIZON`.
const SPACING: Time = 1 << 36;
/// The time of the absent block beneath a stack. The one above a stack has its negative.
const HORIZON: Time = 1 << 61;

/// The two directions of search. They are constants so that each gets its own machine code.
const SUCCESSORS: usize = 0;
const PREDECESSORS: usize = 1;

/// The search for successors takes the earliest chain first, and that for predecessors the latest. With
/// the time negated for the one, both take the highest priority first. This also turns a priority back.
fn priority(direction: usize, time: Time) -> Time {
    if direction == SUCCESSORS { -time } else { time }
}

/// The block in the same stack that comes next in a direction of search.
fn neighbour(direction: usize, block: Block) -> Block {
    if direction == SUCCESSORS { block - 1 } else { block + 1 }
}

/// A chain that a search has reached but not visited.
#[derive(Clone, Copy)]
struct Waiting {
    priority: Time,
    /// The block by which it was reached.
    entry: u32,
}

#[derive(Clone, Default)]
struct Frontier {
    /// Sorted by rising priority. It is too short for a heap to pay.
    waiting: Vec<Waiting>,
    /// The priority of the other direction's start. Chains below it need no visit.
    cutoff: Time,
    /// The highest priority among the chains that were cut off.
    best_cut_off: Time,
}

/// A chain that was visited, and so may have moved.
#[derive(Clone, Copy)]
struct Visit {
    old_time: Time,
    /// Its blocks are `visited_blocks[start..end]`.
    start: u32,
    end: u32,
}

#[derive(Clone)]
pub struct TopologicalOrder {
    times: Vec<Time>,
    frontiers: [Frontier; 2],
    /// Every visit since the last commit, which is also the journal for undoing them.
    visits: Vec<Visit>,
    /// The blocks of those visits, and then spare room. Walks write into that room directly, which
    /// is faster than pushing.
    visited_blocks: Vec<u32>,
    /// Scratch space for the blocks by which a visit reaches other chains.
    contacts: Vec<u32>,
    /// The latest search's first visit, and that visit's direction. Directions then alternate.
    first_visit: usize,
    first_direction: usize,
    /// Searches that found no room since the times were last spaced out.
    crowded_searches: usize,
    /// Blocks visited by all searches: a measure of work.
    pub visited_block_count: usize,
}

impl TopologicalOrder {
    /// The order in which `heads` lists the chains.
    pub fn new(graph: &LinkGraph, heads: &[u32]) -> TopologicalOrder {
        let mut times = vec![-HORIZON; graph.size];
        times.iter_mut().step_by(graph.levels).for_each(|floor| *floor = HORIZON);
        let mut order = TopologicalOrder {
            times,
            frontiers: Default::default(),
            visits: Vec::new(),
            visited_blocks: Vec::new(),
            contacts: vec![0; graph.levels],
            first_visit: 0,
            first_direction: SUCCESSORS,
            crowded_searches: 0,
            visited_block_count: 0,
        };
        order.space_out(graph, heads);
        order
    }

    /// The first block of every chain, earliest first.
    pub fn heads_in_order(&self, graph: &LinkGraph) -> Vec<u32> {
        let mut heads: Vec<_> = graph.heads().map(|head| (self.times[head], head as u32)).collect();
        heads.sort_unstable();
        heads.into_iter().map(|(_, head)| head).collect()
    }

    fn space_out(&mut self, graph: &LinkGraph, heads: &[u32]) {
        for (place, &head) in (0..).zip(heads) {
            graph.chain_from(head as Block).for_each(|block| self.times[block] = place * SPACING);
        }
    }

    pub fn time(&self, block: Block) -> Time {
        self.times[block]
    }

    /// A state that `roll_back` can return to until the next commit.
    pub fn checkpoint(&self) -> usize {
        self.visits.len()
    }

    pub fn roll_back(&mut self, checkpoint: usize) {
        for visit in (checkpoint..self.visits.len()).rev() {
            self.set_time(visit, self.visits[visit].old_time);
        }
        self.visits.truncate(checkpoint);
    }

    /// Forgets the journal, and spaces the times out again if they have become crowded.
    #[inline]
    pub fn commit(&mut self, graph: &LinkGraph) {
        self.visits.clear();
        // Spacing out takes time in proportion to the board, so a larger one waits longer for it.
        if self.crowded_searches > graph.moves / 256 {
            self.space_out(graph, &self.heads_in_order(graph));
            self.crowded_searches = 0;
            self.visited_block_count += graph.size / 8 + 4 * graph.moves;
        }
    }

    /// Does what `align` does, if it is enough to move the lower chain, which is usually the shorter. Returns
    /// whether it was; otherwise nothing changes.
    #[inline]
    pub fn align_alone(&mut self, graph: &LinkGraph, upper: Block, lower: Block) -> bool {
        if self.times[lower] < self.times[upper] {
            self.move_alone::<SUCCESSORS>(graph, lower, self.times[upper])
        } else {
            self.move_alone::<PREDECESSORS>(graph, lower, self.times[upper])
        }
    }

    /// Moves the chain that starts at `head` to `time`, unless another is in the way.
    #[inline]
    fn move_alone<const DIRECTION: usize>(
        &mut self,
        graph: &LinkGraph,
        head: Block,
        time: Time,
    ) -> bool {
        let start = self.make_room(graph);
        let blocks = &mut self.visited_blocks[start..];
        let times = &mut self.times[..];
        let mut length = 0;
        for block in graph.chain_from(head) {
            if priority(DIRECTION, times[neighbour(DIRECTION, block)]) >= priority(DIRECTION, time)
            {
                self.visited_block_count += length;
                return false;
            }
            blocks[length] = block as u32;
            length += 1;
        }
        let old_time = times[head];
        blocks[..length].iter().for_each(|&block| times[block as Block] = time);
        self.record_visit(start, length, old_time);
        true
    }

    /// Makes sure that another chain fits into `visited_blocks`, and returns where it starts.
    #[inline]
    fn make_room(&mut self, graph: &LinkGraph) -> usize {
        let start = self.visits.last().map_or(0, |visit| visit.end as usize);
        if self.visited_blocks.len() < start + graph.levels {
            self.visited_blocks.resize(2 * (start + graph.levels), 0);
        }
        start
    }

    #[inline]
    fn record_visit(&mut self, start: usize, length: usize, old_time: Time) {
        self.visited_block_count += length;
        self.visits.push(Visit { old_time, start: start as u32, end: (start + length) as u32 });
    }

    #[inline]
    fn set_time(&mut self, visit: usize, time: Time) {
        let Visit { start, end, .. } = self.visits[visit];
        for &block in &self.visited_blocks[start as usize..end as usize] {
            self.times[block as Block] = time;
        }
    }
}
