//! Incremental cycle detection by two-way ordered search, as described by Haeupler, Kavitha, Mathew, Sen
//! and Tarjan in "Incremental cycle detection, topological ordering, and strong component maintenance".
//!
//! Two chains can be linked exactly when neither must follow the other. To find out, the earlier
//! chain's successors and the later one's predecessors are searched in turn, nearest first, until
//! the two frontiers have passed each other. Only chains behind both frontiers have to move, so the
//! cost follows the disturbance and not the size of the board. To link A and B:
//!
//! ```text
//!   time     1   2   3   4   5   6     The order must keep A, a, c and d, b, B.
//!   before   A   d   a   b   c   B     The searches visit A, B, a and b. Next they would visit c, at 5,
//!   after        d  b AB a   c         and d, at 2, so they have passed each other. c and d stay.
//! ```
//!
//! Invariant: during a search, a visited chain has a mark in place of its time, and the journal has its
//! old time. A search that succeeds leaves no mark, and rolling back removes those of any other. The
//! tests in `chains` compare it with playing the chains out.

use super::{Frontier, Time, TopologicalOrder, Waiting};
use super::{HORIZON, PREDECESSORS, SPACING, SUCCESSORS, neighbour, priority};
use crate::solver::links::chains::graph::{Block, Link, LinkGraph, Links};

/// The priority that marks a block as visited. It is the lowest, so the same search passes over it.
const VISITED: Time = -Time::MAX;
/// That mark as the opposite search reads it. If it meets one, there is a cycle.
const VISITED_BY_OTHER: Time = Time::MAX;

/// A visit's pass over the blocks of its chain.
struct Scan<'a, const DIRECTION: usize> {
    times: &'a mut [Time],
    blocks: &'a mut [u32],
    length: usize,
    contacts: &'a mut [u32],
    contact_count: usize,
}

impl<const DIRECTION: usize> Scan<'_, DIRECTION> {
    /// Follows `links` from `block` to one end of the chain. The loop has no branch but its exit.
    #[inline(always)]
    fn walk(&mut self, mut block: Block, links: &Links, follow: impl Fn(Block, Link) -> Block) {
        loop {
            let other = neighbour(DIRECTION, block);
            let (link, others_link) = (links.at(block), links.at(other));
            self.times[block] = priority(DIRECTION, VISITED);
            self.blocks[self.length] = block as u32;
            self.length += 1;
            // Where two chains run side by side, only their last contact is kept.
            let goes_on_alongside = link.is_some() & (link == others_link);
            self.contacts[self.contact_count] = other as u32;
            self.contact_count += usize::from(!goes_on_alongside);
            if !link.is_some() {
                return;
            }
            block = follow(block, link);
        }
    }
}

impl TopologicalOrder {
    /// Gives the chain that ends at `upper` and the one that starts at `lower` the same time, moving
    /// others as needed, within `limit` visits. Returns whether it did; if not, the caller must roll back.
    #[inline]
    pub fn align(&mut self, graph: &LinkGraph, upper: Block, lower: Block, limit: usize) -> bool {
        if self.times[lower] < self.times[upper] {
            self.search::<PREDECESSORS, SUCCESSORS>(graph, upper, lower, limit)
        } else {
            self.search::<SUCCESSORS, PREDECESSORS>(graph, upper, lower, limit)
        }
    }

    /// Aligns the chains of two blocks. `FIRST` is the direction from the first towards the second.
    fn search<const FIRST: usize, const SECOND: usize>(
        &mut self,
        graph: &LinkGraph,
        first: Block,
        second: Block,
        limit: usize,
    ) -> bool {
        self.first_visit = self.visits.len();
        self.first_direction = FIRST;
        self.start_frontier(FIRST, first, second);
        self.start_frontier(SECOND, second, first);
        let times = [self.times[first], self.times[second]];
        for _ in 0..limit / 2 {
            if !self.visit::<FIRST>(graph) {
                return false;
            }
            if self.frontiers_have_passed() {
                return self.reorder(times);
            }
            if !self.visit::<SECOND>(graph) {
                return false;
            }
            if self.frontiers_have_passed() {
                return self.reorder(times);
            }
        }
        false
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

    fn frontiers_have_passed(&self) -> bool {
        self.frontier_time(SUCCESSORS) > self.frontier_time(PREDECESSORS)
    }

    /// Marks the nearest waiting chain as visited, and queues its neighbours. Returns false at a cycle.
    #[inline]
    fn visit<const DIRECTION: usize>(&mut self, graph: &LinkGraph) -> bool {
        let next = self.frontiers[DIRECTION].waiting.pop();
        let entry = next.expect("an empty frontier has passed the other").entry as Block;
        let start = self.make_room(graph);
        let old_time = self.times[entry];
        let mut scan = Scan::<DIRECTION> {
            times: &mut self.times,
            blocks: &mut self.visited_blocks[start..][..graph.levels],
            length: 0,
            contacts: &mut self.contacts[..graph.levels],
            contact_count: 0,
        };
        scan.walk(entry, &graph.outgoing, |block, link| graph.target(block, link));
        if let Some(above) = graph.previous(entry) {
            scan.walk(above, &graph.incoming, |block, link| graph.source(block, link));
        }
        let Scan { length, contact_count, .. } = scan;
        self.record_visit(start, length, old_time);
        self.queue_contacts::<DIRECTION>(contact_count)
    }

    #[inline]
    fn queue_contacts<const DIRECTION: usize>(&mut self, count: usize) -> bool {
        let Frontier { waiting, cutoff, best_cut_off } = &mut self.frontiers[DIRECTION];
        let priority_of = |entry: u32| priority(DIRECTION, self.times[entry as Block]);
        for &entry in &self.contacts[..count] {
            let priority = priority_of(entry);
            if priority == VISITED_BY_OTHER {
                return false;
            }
            if priority < *cutoff {
                *best_cut_off = priority.max(*best_cut_off);
                continue;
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
        true
    }

    /// The latest search's visits in one direction, in the order in which they were made.
    #[inline]
    fn visits_towards(&self, direction: usize) -> std::iter::StepBy<std::ops::Range<usize>> {
        let first = self.first_visit + usize::from(direction != self.first_direction);
        (first..self.visits.len()).step_by(2)
    }

    /// Moves the two chains, which had these times, to one between the frontiers, and every visited
    /// chain to its own side of that.
    fn reorder(&mut self, [first, second]: [Time; 2]) -> bool {
        let earliest = self.frontier_time(PREDECESSORS).max(first.min(second));
        let latest = self.frontier_time(SUCCESSORS).min(first.max(second));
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
                return false;
            }
            for (place, visit) in (0..moving).zip(self.visits_towards(direction)) {
                self.set_time(visit, meeting_time + step * place);
            }
        }
        true
    }
}
