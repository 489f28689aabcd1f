//! Incremental cycle detection by bidirectional search, with a topological order of the chains.
//!
//! Invariant: every chain has a time, earlier than those of the chains that must follow it. Two
//! chains can merge exactly when neither must follow the other, and then they can share a time.
//!
//! To find out, the earlier chain's successors and the later one's predecessors are searched in
//! turn, nearest first, until the two frontiers have passed each other. Only chains behind both
//! frontiers have to move, so the cost follows the disturbance and not the size of the board.

use std::collections::BinaryHeap;

/// An index into the per-chain arrays.
pub type Chain = u32;

/// Stands for no chain. Searches pass over it.
pub(super) const NO_CHAIN: Chain = 0;

/// The distance between freshly spaced times. Ten million chains stay within `HORIZON`.
const SPACING: i64 = 1 << 36;
const HORIZON: i64 = 1 << 61;
/// The time of no chain. It is its own negative, so it is the farthest in both directions.
const UNUSED: i64 = i64::MIN;

/// The two directions of search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Towards {
    Later,
    Earlier,
}

impl Towards {
    const BOTH: [Towards; 2] = [Towards::Later, Towards::Earlier];

    #[inline]
    fn opposite(self) -> Towards {
        Towards::BOTH[1 - self as usize]
    }

    /// Turns a time into a priority that is higher the sooner this search meets it, and back.
    #[inline]
    fn priority(self, time: i64) -> i64 {
        if self == Towards::Later { time.wrapping_neg() } else { time }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    time: i64,
    /// The latest search that reached the chain, plus the direction from which it did.
    mark: u64,
}

/// One direction of a search.
#[derive(Clone, Default)]
struct Frontier {
    /// Chains to visit, with their priorities.
    waiting: BinaryHeap<(i64, Chain)>,
    /// The priority of the other direction's start. Chains below it need no visit.
    cutoff: i64,
    /// The highest priority among the chains that were cut off.
    best_cut_off: i64,
    visited: Vec<Chain>,
}

impl Frontier {
    /// The highest priority among the chains that are reached but not visited.
    #[inline]
    fn next_priority(&self) -> i64 {
        self.waiting.peek().map_or(self.best_cut_off, |&(priority, _)| priority)
    }
}

/// The two chains that are to share a time.
#[derive(Clone, Copy)]
struct Pair {
    earlier: Chain,
    later: Chain,
}

/// New times for the first `count` visited chains of one direction, `step` apart.
struct Shift {
    count: usize,
    step: i64,
}

#[derive(Clone)]
pub struct TopologicalOrder {
    slots: Vec<Slot>,
    spare: Vec<Chain>,
    frontiers: [Frontier; 2],
    searches: u64,
    /// Chains visited by all searches: a measure of work.
    pub visits: usize,
}

impl TopologicalOrder {
    /// The chains `1..=count`, in that order.
    pub fn new(count: usize) -> TopologicalOrder {
        let mut slots: Vec<_> =
            (0..=count as i64).map(|place| Slot { time: place * SPACING, mark: 0 }).collect();
        slots[NO_CHAIN as usize].time = UNUSED;
        TopologicalOrder {
            slots,
            spare: Vec::new(),
            frontiers: Default::default(),
            searches: 0,
            visits: 0,
        }
    }

    /// The number of chains.
    pub fn len(&self) -> usize {
        self.slots.len() - 1 - self.spare.len()
    }

    /// A new chain at the same time as `chain`.
    #[inline]
    pub fn split(&mut self, chain: Chain) -> Chain {
        let slot = self.slots[chain as usize];
        let new = self.spare.pop().unwrap_or_else(|| {
            self.slots.push(slot);
            self.slots.len() as Chain - 1
        });
        self.slots[new as usize] = slot;
        new
    }

    #[inline]
    pub fn remove(&mut self, chain: Chain) {
        self.slots[chain as usize].time = UNUSED;
        self.spare.push(chain);
    }

    /// The chains, earliest first.
    pub fn in_order(&self) -> Vec<Chain> {
        let timed =
            self.slots.iter().map(|slot| slot.time).zip(0..).filter(|entry| entry.0 != UNUSED);
        let mut timed: Vec<(i64, Chain)> = timed.collect();
        timed.sort_unstable();
        timed.into_iter().map(|entry| entry.1).collect()
    }

    /// Gives two chains one time, moving others as needed. Returns false, with the order intact,
    /// if one must follow the other or if `limit` visits cannot tell.
    ///
    /// `neighbours` lists the chains that must come directly later or earlier than a chain.
    /// `cheap` is looked at first, and often is the only one to move.
    #[inline]
    pub fn align<I: Iterator<Item = Chain>>(
        &mut self,
        [cheap, other]: [Chain; 2],
        limit: usize,
        neighbours: impl Fn(Chain, Towards) -> I,
    ) -> bool {
        while self.time(cheap) != self.time(other) {
            let (pair, first) = if self.time(cheap) > self.time(other) {
                (Pair { earlier: other, later: cheap }, Towards::Earlier)
            } else {
                (Pair { earlier: cheap, later: other }, Towards::Later)
            };
            self.start_search(pair);
            match self.search(first, limit, &neighbours) {
                None => return false,
                Some(1) => self.slots[cheap as usize].time = self.time(other),
                Some(_) if self.reorder(pair) => {}
                Some(_) => self.respace(),
            }
        }
        true
    }

    #[inline]
    fn time(&self, chain: Chain) -> i64 {
        self.slots[chain as usize].time
    }

    #[inline]
    fn start_search(&mut self, Pair { earlier, later }: Pair) {
        self.searches += 2;
        for (towards, start, goal) in
            [(Towards::Later, earlier, later), (Towards::Earlier, later, earlier)]
        {
            let priority = towards.priority(self.time(start));
            let cutoff = towards.priority(self.time(goal));
            let frontier = &mut self.frontiers[towards as usize];
            frontier.visited.clear();
            frontier.waiting.clear();
            frontier.waiting.push((priority, start));
            frontier.cutoff = cutoff;
            frontier.best_cut_off = (cutoff - SPACING).max(-HORIZON);
            self.slots[start as usize].mark = self.searches + towards as u64;
        }
    }

    /// Advances the two frontiers in turn until they have passed each other, and returns the visits
    /// that this took. Returns `None` if they meet, or at the limit.
    #[inline]
    fn search<I: Iterator<Item = Chain>>(
        &mut self,
        mut towards: Towards,
        limit: usize,
        neighbours: impl Fn(Chain, Towards) -> I,
    ) -> Option<usize> {
        for visit in 0..limit {
            if !self.advance(towards, &neighbours) {
                return None;
            }
            if self.frontier_time(Towards::Later) > self.frontier_time(Towards::Earlier) {
                return Some(visit + 1);
            }
            towards = towards.opposite();
        }
        None
    }

    /// The time of the next chain that one direction would visit.
    #[inline]
    fn frontier_time(&self, towards: Towards) -> i64 {
        towards.priority(self.frontiers[towards as usize].next_priority())
    }

    /// Visits the nearest chain in one direction. Returns false if the two directions meet.
    #[inline]
    fn advance<I: Iterator<Item = Chain>>(
        &mut self,
        towards: Towards,
        neighbours: impl Fn(Chain, Towards) -> I,
    ) -> bool {
        let own_mark = self.searches + towards as u64;
        let other_mark = self.searches + towards.opposite() as u64;
        let frontier = &mut self.frontiers[towards as usize];
        let (_, chain) = frontier.waiting.pop().expect("an empty frontier has passed the other");
        frontier.visited.push(chain);
        self.visits += 1;
        let (cutoff, mut best_cut_off) = (frontier.cutoff, frontier.best_cut_off);
        for neighbour in neighbours(chain, towards) {
            let slot = &mut self.slots[neighbour as usize];
            let priority = towards.priority(slot.time);
            if priority < cutoff {
                best_cut_off = best_cut_off.max(priority);
            } else if slot.mark == other_mark {
                return false;
            } else if slot.mark != own_mark {
                slot.mark = own_mark;
                frontier.waiting.push((priority, neighbour));
            }
        }
        frontier.best_cut_off = best_cut_off;
        true
    }

    /// Moves the pair to a time between the frontiers, and the visited chains to their own side of
    /// it. Returns false, having moved nothing, if the times there are too crowded.
    fn reorder(&mut self, pair: Pair) -> bool {
        let earliest = self.frontier_time(Towards::Earlier).max(self.time(pair.earlier));
        let latest = self.frontier_time(Towards::Later).min(self.time(pair.later));
        let meeting_time = earliest.midpoint(latest);
        let [successors, predecessors] =
            Towards::BOTH.map(|towards| self.plan_shift(towards, meeting_time));
        if successors.step <= 0 || predecessors.step >= 0 {
            return false;
        }
        for (frontier, shift) in self.frontiers.iter().zip([successors, predecessors]) {
            for (place, &chain) in (0..).zip(&frontier.visited[..shift.count]) {
                self.slots[chain as usize].time = meeting_time + shift.step * place;
            }
        }
        debug_assert_eq!(self.time(pair.earlier), self.time(pair.later));
        true
    }

    /// Spaces one direction's chains that are on the wrong side of `meeting_time` evenly between it
    /// and the first chain that stays.
    fn plan_shift(&self, towards: Towards, meeting_time: i64) -> Shift {
        let visited = &self.frontiers[towards as usize].visited;
        let must_move =
            |&chain: &Chain| towards.priority(self.time(chain)) >= towards.priority(meeting_time);
        let count = visited.partition_point(must_move);
        let first_staying =
            visited.get(count).map_or(self.frontier_time(towards), |&chain| self.time(chain));
        Shift { count, step: (first_staying - meeting_time) / count as i64 }
    }

    /// Spreads the times evenly. Equal times stay equal: a split chain may yet be joined again.
    fn respace(&mut self) {
        let (mut previous, mut time) = (UNUSED, 0);
        for chain in self.in_order() {
            let slot = &mut self.slots[chain as usize];
            time += SPACING * i64::from(std::mem::replace(&mut previous, slot.time) != slot.time);
            slot.time = time;
        }
        self.visits += self.len() / 4;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grid_core::Rng;

    fn reaches(edges: &[[Chain; 2]], from: Chain, to: Chain) -> bool {
        let mut reached = vec![from];
        while let Some(edge) =
            edges.iter().find(|edge| reached.contains(&edge[0]) && !reached.contains(&edge[1]))
        {
            reached.push(edge[1]);
        }
        reached.contains(&to)
    }

    #[test]
    fn aligning_agrees_with_a_search_from_scratch_and_keeps_the_order() {
        let mut rng = Rng::new(1);
        let mut outcomes = [0; 2];
        for _ in 0..40 {
            let count = 2 + rng.below(30);
            let pair = |rng: &mut Rng| [(); 2].map(|()| 1 + rng.below(count) as Chain);
            let edges: Vec<_> =
                (0..3 * count).map(|_| pair(&mut rng)).filter(|edge| edge[0] < edge[1]).collect();
            let mut order = TopologicalOrder::new(count);
            // Enough rounds to crowd the times many times over.
            for _ in 0..2_000 {
                let [a, b] = pair(&mut rng);
                let limit = if rng.below(4) == 0 { rng.below(5) } else { usize::MAX };
                let aligned = order.align([a, b], limit, |chain, towards| {
                    let from = towards as usize;
                    edges
                        .iter()
                        .filter(move |edge| edge[from] == chain)
                        .map(move |edge| edge[1 - from])
                });
                let possible = a == b || !(reaches(&edges, a, b) || reaches(&edges, b, a));
                assert!(aligned == possible || possible && limit < usize::MAX);
                assert!(!aligned || order.time(a) == order.time(b));
                assert!(edges.iter().all(|edge| order.time(edge[0]) < order.time(edge[1])));
                outcomes[usize::from(aligned)] += 1;
            }
        }
        assert!(outcomes.iter().all(|&count| count > 10_000));
    }
}
