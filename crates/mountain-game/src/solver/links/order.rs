//! Incremental cycle detection by bidirectional search, with a topological order of the chains.
//!
//! Invariant: the blocks of a chain share one time, and every block is earlier than the one beneath
//! it. Playing the chains by time is then legal. As each block stores its own time, cutting a chain
//! costs nothing here.
//!
//! Two chains can be linked exactly when neither must follow the other. To find out, the earlier
//! chain's successors and the later one's predecessors are searched in turn, nearest first, until
//! the two frontiers have passed each other. Only chains behind both frontiers have to move, so the
//! cost follows the disturbance and not the size of the board. Usually one chain moves.

use super::graph::{Block, Link, LinkGraph, Links};
use std::hint::select_unpredictable;

type Time = i64;

/// The distance between freshly spaced times. Ten million chains stay within `HORIZON`.
const SPACING: Time = 1 << 36;
/// The time of the absent block beneath a stack. The one above a stack has its negative.
const HORIZON: Time = 1 << 61;
/// The priority that marks a block as visited, so that the same search passes over it. To the
/// opposite search, for which priorities are negated, it stands out as the highest of all.
const VISITED: Time = -Time::MAX;

/// The two directions of search. They are constants so that each gets its own machine code.
const SUCCESSORS: usize = 0;
const PREDECESSORS: usize = 1;

/// Turns a time into a priority that is higher the sooner a search meets it, and back again.
#[inline]
fn priority(direction: usize, time: Time) -> Time {
    if direction == SUCCESSORS { -time } else { time }
}

/// The block in the same stack that comes next in a direction of search.
#[inline]
fn neighbour(direction: usize, block: Block) -> Block {
    if direction == SUCCESSORS { block - 1 } else { block + 1 }
}

/// Why two chains were not linked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// One must follow the other. The two searches met where this block lies on the next one down.
    Cycle(Block),
    /// A link runs the other way along the same edge, which is a cycle that needs no search.
    Opposed,
    /// The search reached its limit, or found no room between the times.
    GaveUp,
}

/// A chain that a search has reached but not visited.
#[derive(Clone, Copy)]
struct Waiting {
    priority: Time,
    /// The block by which it was reached.
    entry: u32,
}

/// A chain that was visited, and so may have moved.
#[derive(Clone, Copy)]
struct Visit {
    old_time: Time,
    /// Its blocks are `visited_blocks[start..end]`, the entry first.
    start: u32,
    end: u32,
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

/// A visit's pass over the blocks of its chain.
struct Scan<'a, const DIRECTION: usize> {
    times: &'a mut [Time],
    blocks: &'a mut [u32],
    length: usize,
    contacts: &'a mut [u32],
    contact_count: usize,
    cutoff: Time,
    best_cut_off: Time,
}

impl<const DIRECTION: usize> Scan<'_, DIRECTION> {
    /// Follows `links` from `block` to one end of the chain. The loop has no branch but its exit.
    #[inline(always)]
    fn walk(&mut self, mut block: Block, links: &Links, follow: impl Fn(Block, Link) -> Block) {
        loop {
            let other = neighbour(DIRECTION, block);
            let (link, others_link) = (links.at(block), links.at(other));
            let priority = priority(DIRECTION, self.times[other]);
            self.times[block] = self::priority(DIRECTION, VISITED);
            self.blocks[self.length] = block as u32;
            self.length += 1;
            let is_cut_off = priority < self.cutoff;
            self.best_cut_off =
                self.best_cut_off.max(select_unpredictable(is_cut_off, priority, VISITED));
            // Where two chains run side by side, only their last contact is kept.
            let goes_on_alongside = link.is_some() & (link == others_link);
            self.contacts[self.contact_count] = other as u32;
            self.contact_count += usize::from(!is_cut_off & !goes_on_alongside);
            if !link.is_some() {
                return;
            }
            block = follow(block, link);
        }
    }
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

    #[inline]
    pub fn time(&self, block: Block) -> Time {
        self.times[block]
    }

    /// A state that `roll_back` can return to until the next commit.
    #[inline]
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

    /// Gives the chain that ends at `upper` and the one that starts at `lower` the same time, moving
    /// others as needed, within `limit` visits. After a refusal, the caller must roll back.
    #[inline]
    pub fn align(
        &mut self,
        graph: &LinkGraph,
        upper: Block,
        lower: Block,
        limit: usize,
    ) -> Result<(), Refusal> {
        // The lower chain is usually the shorter, and often it is the only one that has to move.
        if self.times[lower] < self.times[upper] {
            if self.move_alone::<SUCCESSORS>(graph, lower, self.times[upper]) {
                return Ok(());
            }
            self.search::<PREDECESSORS, SUCCESSORS>(graph, upper, lower, limit)
        } else {
            if self.move_alone::<PREDECESSORS>(graph, lower, self.times[upper]) {
                return Ok(());
            }
            self.search::<SUCCESSORS, PREDECESSORS>(graph, upper, lower, limit)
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

    fn search<const FIRST: usize, const SECOND: usize>(
        &mut self,
        graph: &LinkGraph,
        first: Block,
        second: Block,
        limit: usize,
    ) -> Result<(), Refusal> {
        self.first_visit = self.visits.len();
        self.first_direction = FIRST;
        self.start_frontier(FIRST, first, second);
        self.start_frontier(SECOND, second, first);
        let (first_time, second_time) = (self.times[first], self.times[second]);
        for _ in 0..limit / 2 {
            self.visit::<FIRST>(graph)?;
            if self.frontiers_have_passed() {
                return self.reorder(first_time.min(second_time), first_time.max(second_time));
            }
            self.visit::<SECOND>(graph)?;
            if self.frontiers_have_passed() {
                return self.reorder(first_time.min(second_time), first_time.max(second_time));
            }
        }
        Err(Refusal::GaveUp)
    }

    #[inline]
    fn start_frontier(&mut self, direction: usize, start: Block, goal: Block) {
        let frontier = &mut self.frontiers[direction];
        frontier.waiting.clear();
        let priority = |block: Block| priority(direction, self.times[block]);
        frontier.waiting.push(Waiting { priority: priority(start), entry: start as u32 });
        frontier.cutoff = priority(goal);
        frontier.best_cut_off = (frontier.cutoff - SPACING).max(-HORIZON);
    }

    /// The time of the next chain that one direction would visit.
    #[inline]
    fn frontier_time(&self, direction: usize) -> Time {
        let frontier = &self.frontiers[direction];
        priority(
            direction,
            frontier.waiting.last().map_or(frontier.best_cut_off, |next| next.priority),
        )
    }

    #[inline]
    fn frontiers_have_passed(&self) -> bool {
        self.frontier_time(SUCCESSORS) > self.frontier_time(PREDECESSORS)
    }

    /// Marks the nearest waiting chain as visited, and queues its neighbours.
    #[inline]
    fn visit<const DIRECTION: usize>(&mut self, graph: &LinkGraph) -> Result<(), Refusal> {
        let next = self.frontiers[DIRECTION].waiting.pop();
        let entry = next.expect("an empty frontier has passed the other").entry as Block;
        let start = self.make_room(graph);
        let old_time = self.times[entry];
        let frontier = &mut self.frontiers[DIRECTION];
        let mut scan = Scan::<DIRECTION> {
            times: &mut self.times,
            blocks: &mut self.visited_blocks[start..][..graph.levels],
            length: 0,
            contacts: &mut self.contacts[..graph.levels],
            contact_count: 0,
            cutoff: frontier.cutoff,
            best_cut_off: frontier.best_cut_off,
        };
        scan.walk(entry, &graph.outgoing, |block, link| graph.target(block, link));
        if let Some(above) = graph.previous(entry) {
            scan.walk(above, &graph.incoming, |block, link| graph.source(block, link));
        }
        let Scan { length, contact_count, best_cut_off, .. } = scan;
        frontier.best_cut_off = best_cut_off;
        self.record_visit(start, length, old_time);
        self.queue_contacts::<DIRECTION>(contact_count)
    }

    #[inline]
    fn queue_contacts<const DIRECTION: usize>(&mut self, count: usize) -> Result<(), Refusal> {
        let waiting = &mut self.frontiers[DIRECTION].waiting;
        let priority_of = |entry: u32| priority(DIRECTION, self.times[entry as Block]);
        for &entry in &self.contacts[..count] {
            let priority = priority_of(entry);
            if priority == -VISITED {
                let entry = entry as Block;
                return Err(Refusal::Cycle(entry.max(neighbour(1 - DIRECTION, entry))));
            }
            let mut place = waiting.len();
            waiting.push(Waiting { priority, entry });
            while place > 0 && waiting[place - 1].priority > priority {
                waiting[place] = waiting[place - 1];
                place -= 1;
            }
            waiting[place] = Waiting { priority, entry };
        }
        // A chain can be reached by several blocks, but is visited once.
        while waiting.pop_if(|next| priority_of(next.entry) == VISITED).is_some() {}
        Ok(())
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

    /// The latest search's visits in one direction, in the order in which they were made.
    #[inline]
    fn visits_towards(&self, direction: usize) -> std::iter::StepBy<std::ops::Range<usize>> {
        let first = self.first_visit + usize::from(direction != self.first_direction);
        (first..self.visits.len()).step_by(2)
    }

    /// Moves the two chains, which had these times, to one between the frontiers, and every visited
    /// chain to its own side of that.
    fn reorder(&mut self, earlier: Time, later: Time) -> Result<(), Refusal> {
        let earliest = self.frontier_time(PREDECESSORS).max(earlier);
        let latest = self.frontier_time(SUCCESSORS).min(later);
        let meeting_time = earliest.midpoint(latest);
        for direction in [SUCCESSORS, PREDECESSORS] {
            // Chains on the wrong side are spread evenly up to the first that can stay.
            let mut first_staying = self.frontier_time(direction);
            let mut moving = 0;
            for visit in self.visits_towards(direction).rev() {
                let old_time = self.visits[visit].old_time;
                if priority(direction, old_time) < priority(direction, meeting_time) {
                    self.set_time(visit, old_time);
                    first_staying = old_time;
                } else {
                    moving += 1;
                }
            }
            let step = (first_staying - meeting_time) / moving.max(1);
            if step == 0 && moving > 0 {
                self.crowded_searches += 1;
                return Err(Refusal::GaveUp);
            }
            for (place, visit) in (0..moving).zip(self.visits_towards(direction)) {
                self.set_time(visit, meeting_time + step * place);
            }
        }
        Ok(())
    }

    /// The blocks whose outgoing links make up the cycle that the latest search found. `met` is the
    /// block in that refusal. Call it before rolling back.
    pub fn links_of_cycle(&self, graph: &LinkGraph, met: Block) -> Vec<Block> {
        let mut links = Vec::new();
        for (direction, mut exit) in [(SUCCESSORS, met), (PREDECESSORS, met - 1)] {
            // Each chain was reached from one that was visited before it.
            for visit in self.visits_towards(direction).rev() {
                let Visit { start, end, .. } = self.visits[visit];
                let blocks = &self.visited_blocks[start as usize..end as usize];
                if blocks.contains(&(exit as u32)) {
                    let entry = blocks[0] as Block;
                    let is_descending = entry % graph.levels > exit % graph.levels;
                    let (upper, lower) = if is_descending { (entry, exit) } else { (exit, entry) };
                    links.extend(graph.chain_from(upper).take_while(|&block| block != lower));
                    exit = neighbour(1 - direction, entry);
                }
            }
        }
        links
    }
}
