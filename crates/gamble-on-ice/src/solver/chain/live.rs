//! The *live* segments: those that the robot can be on, now or later if no rock falls.
//!
//! Herding soon empties most of the rink, and a turn then needs to visit only a tenth of it.
//!
//! Invariant: the successors of a live segment are live. Between refreshes the set only grows, so
//! it can also hold some segments that have emptied or are no longer in use.

use super::{kernel::Successors, rink::Segment};

#[derive(Clone, Default)]
pub struct LiveSegments {
    list: Vec<u16>,
    is_listed: Vec<bool>,
}

impl LiveSegments {
    /// Those that the robot can reach from `occupied`.
    pub fn reachable(occupied: impl Iterator<Item = Segment>, next: &[Successors]) -> LiveSegments {
        let mut live = LiveSegments { list: Vec::new(), is_listed: vec![false; next.len()] };
        occupied.for_each(|segment| live.insert(segment));
        live.add_successors_from(0, next);
        live
    }

    pub fn contains(&self, segment: Segment) -> bool {
        self.is_listed.get(segment) == Some(&true)
    }

    pub fn as_slice(&self) -> &[u16] {
        &self.list
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Segment> + Clone + use<'_> {
        self.list.iter().map(|&segment| segment.into())
    }

    /// Adds a new segment, which may have the number of an old one, and all that it leads to.
    pub fn add(&mut self, segment: Segment, next: &[Successors]) {
        self.is_listed.resize(next.len(), false);
        self.insert(segment);
        let first_new = self.list.len();
        next[segment].map(Segment::from).into_iter().for_each(|successor| self.insert(successor));
        self.add_successors_from(first_new, next);
    }

    /// A breadth-first search, whose queue is the list from `place` on.
    fn add_successors_from(&mut self, mut place: usize, next: &[Successors]) {
        while let Some(&segment) = self.list.get(place) {
            next[usize::from(segment)]
                .map(Segment::from)
                .into_iter()
                .for_each(|successor| self.insert(successor));
            place += 1;
        }
    }

    #[inline]
    fn insert(&mut self, segment: Segment) {
        if !std::mem::replace(&mut self.is_listed[segment], true) {
            self.list.push(segment as u16);
        }
    }
}
