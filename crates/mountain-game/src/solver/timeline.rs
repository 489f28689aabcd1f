//! A topological order of chains that survives splitting and merging them.
//!
//! Every chain has a time, earlier than those of the chains that must follow it. Two chains can
//! merge exactly when neither must follow the other, and then they can be given one time.

use std::collections::BinaryHeap;

/// An index into the timeline.
pub(super) type Chain = u32;

/// Stands for no chain. Searches pass over it.
pub(super) const NO_CHAIN: Chain = 0;

/// The distance between freshly spaced times. Ten million chains stay within `HORIZON`.
const SPACING: i64 = 1 << 36;
const HORIZON: i64 = 1 << 61;
/// The time of no chain. It is its own negative, so it is the farthest in both directions.
const UNUSED: i64 = i64::MIN;

/// The two directions of search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Towards {
    Later,
    Earlier,
}

#[derive(Clone, Copy)]
struct Slot {
    time: i64,
    /// The latest search that reached the chain, plus the direction from which it did.
    mark: u64,
}

/// One direction of a search. A key is a time, negated when going later, so the nearest is greatest.
#[derive(Clone, Default)]
struct Frontier {
    waiting: BinaryHeap<(i64, Chain)>,
    /// The greatest key among chains that lie past the other start, and so need no visit.
    beyond: i64,
    visited: Vec<Chain>,
}

impl Frontier {
    fn nearest(&self) -> i64 {
        self.waiting.peek().map_or(self.beyond, |entry| entry.0)
    }
}

#[derive(Clone)]
pub(super) struct Timeline {
    slots: Vec<Slot>,
    spare: Vec<Chain>,
    frontiers: [Frontier; 2],
    searches: u64,
    /// Chains visited by all searches: a measure of work.
    pub visits: usize,
}

impl Timeline {
    /// The chains `1..=count`, in that order.
    pub fn new(count: usize) -> Timeline {
        let mut slots: Vec<_> =
            (0..=count as i64).map(|place| Slot { time: place * SPACING, mark: 0 }).collect();
        slots[NO_CHAIN as usize].time = UNUSED;
        Timeline { slots, spare: Vec::new(), frontiers: Default::default(), searches: 0, visits: 0 }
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
        // The earlier chain's future and the later one's past are searched in step, nearest first,
        // until they have passed each other. Only what lies behind both frontiers has to move.
        'search: loop {
            let cheap_is_later = self.time(cheap) > self.time(other);
            let starts = if cheap_is_later { [other, cheap] } else { [cheap, other] };
            let keys = [-self.time(starts[0]), self.time(starts[1])];
            if keys[0] + keys[1] == 0 {
                return true;
            }
            self.searches += 2;
            for (side, frontier) in self.frontiers.iter_mut().enumerate() {
                frontier.visited.clear();
                frontier.waiting.clear();
                frontier.waiting.push((keys[side], starts[side]));
                frontier.beyond = (-keys[1 - side] - SPACING).max(-HORIZON);
                self.slots[starts[side] as usize].mark = self.searches + side as u64;
            }
            for visit in 0..limit {
                let side = (visit + usize::from(cheap_is_later)) % 2;
                if !self.advance(side, -keys[1 - side], &neighbours) {
                    return false;
                }
                if self.frontiers[0].nearest() + self.frontiers[1].nearest() >= 0 {
                    continue;
                }
                if visit == 0 {
                    self.slots[cheap as usize].time = self.time(other);
                } else if !self.gather(starts) {
                    self.respace();
                    continue 'search;
                }
                return true;
            }
            return false;
        }
    }

    #[inline]
    fn time(&self, chain: Chain) -> i64 {
        self.slots[chain as usize].time
    }

    /// Visits the nearest chain on one side. Returns false if the two sides meet.
    #[inline]
    fn advance<I: Iterator<Item = Chain>>(
        &mut self,
        side: usize,
        least_key: i64,
        neighbours: impl Fn(Chain, Towards) -> I,
    ) -> bool {
        let (towards, sign) = [(Towards::Later, -1), (Towards::Earlier, 1)][side];
        let (own_mark, frontier) = (self.searches + side as u64, &mut self.frontiers[side]);
        let (_, chain) = frontier.waiting.pop().expect("an empty frontier has passed the other");
        frontier.visited.push(chain);
        self.visits += 1;
        let mut beyond = frontier.beyond;
        for neighbour in neighbours(chain, towards) {
            let slot = &mut self.slots[neighbour as usize];
            let key = slot.time.wrapping_mul(sign);
            if key < least_key {
                beyond = beyond.max(key);
            } else if slot.mark == own_mark ^ 1 {
                return false;
            } else if std::mem::replace(&mut slot.mark, own_mark) != own_mark {
                frontier.waiting.push((key, neighbour));
            }
        }
        frontier.beyond = beyond;
        true
    }

    /// Moves both starts to a time between the frontiers, and the visited chains to their own
    /// side of it. Returns false, having moved nothing, if the times there are too crowded.
    fn gather(&mut self, starts: [Chain; 2]) -> bool {
        let frontiers = [-self.frontiers[0].nearest(), self.frontiers[1].nearest()];
        let middle =
            frontiers[0].min(self.time(starts[1])).midpoint(frontiers[1].max(self.time(starts[0])));
        let [later, earlier] = [(0, 1), (1, -1)].map(|(side, sign): (usize, i64)| {
            let visited = &self.frontiers[side].visited;
            let moving = visited.partition_point(|&chain| sign * self.time(chain) <= sign * middle);
            let wall = visited.get(moving).map_or(frontiers[side], |&chain| self.time(chain));
            (moving, (wall - middle) / moving as i64)
        });
        if later.1 <= 0 || earlier.1 >= 0 {
            return false;
        }
        for (frontier, (moving, step)) in self.frontiers.iter().zip([later, earlier]) {
            for (place, &chain) in (0..).zip(&frontier.visited[..moving]) {
                self.slots[chain as usize].time = middle + step * place;
            }
        }
        true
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
            let mut timeline = Timeline::new(count);
            // Enough rounds to crowd the times many times over.
            for _ in 0..2_000 {
                let [a, b] = pair(&mut rng);
                let limit = if rng.below(4) == 0 { rng.below(5) } else { usize::MAX };
                let aligned = timeline.align([a, b], limit, |chain, towards| {
                    let from = towards as usize;
                    edges
                        .iter()
                        .filter(move |edge| edge[from] == chain)
                        .map(move |edge| edge[1 - from])
                });
                let possible = a == b || !(reaches(&edges, a, b) || reaches(&edges, b, a));
                assert!(aligned == possible || possible && limit < usize::MAX);
                assert!(!aligned || timeline.time(a) == timeline.time(b));
                assert!(edges.iter().all(|edge| timeline.time(edge[0]) < timeline.time(edge[1])));
                outcomes[usize::from(aligned)] += 1;
            }
        }
        assert!(outcomes.iter().all(|&count| count > 10_000));
    }
}
