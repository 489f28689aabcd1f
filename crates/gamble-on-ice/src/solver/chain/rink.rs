//! The rink as a graph of segments, updated incrementally as rocks fall.
//!
//! A *segment* is a maximal straight run of free cells. A slide along it ends at one of its two
//! ends, from where the robot goes along it again or along the segment that crosses there. So the
//! whole game is a Markov chain on the segments, each with two successors.
//!
//! ```text
//!   # b # # c #      The successors of the horizontal segment a
//!   # a a a a #      are the vertical segments b and c.
//!   # b . # # #
//! ```
//!
//! Invariant: every free cell lies on one segment of each axis, and each segment's successors are
//! those that cross its ends. Dropping a rock costs the length of the two segments that it splits.

use super::kernel::Successors;
use crate::Input;
use grid_core::{CellIndex, PaddedLayout};
use std::ops::{Index, IndexMut};

/// An index into the per-segment arrays.
pub type Segment = usize;

/// The segment of every rock. It holds no probability and has no value.
pub const NO_SEGMENT: Segment = 0;
/// The successors of an entry that holds no segment.
const UNUSED: Successors = [NO_SEGMENT as u16; 2];

/// The direction of a segment. It indexes arrays of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];

    #[inline]
    pub fn other(self) -> Axis {
        match self {
            Axis::Horizontal => Axis::Vertical,
            Axis::Vertical => Axis::Horizontal,
        }
    }
}

impl<T> Index<Axis> for [T; 2] {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self[axis as usize]
    }
}

impl<T> IndexMut<Axis> for [T; 2] {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self[axis as usize]
    }
}

/// A straight run of cells, with both ends included.
#[derive(Clone, Copy)]
pub struct Run {
    pub axis: Axis,
    pub first: CellIndex,
    pub last: CellIndex,
    /// The distance from one of its cells to the next.
    pub step: usize,
}

impl Run {
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = CellIndex> {
        let (mut next, last) = (self.first.index(), self.last.index());
        std::iter::from_fn(move || {
            let cell = next;
            next += self.step;
            (cell <= last).then(|| CellIndex::new(cell))
        })
    }
}

/// The top or left end of a segment, and the other end.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    pub first: CellIndex,
    pub last: CellIndex,
}

/// What a rock would leave of its two segments. A part is `None` if it has no cells.
#[derive(Clone, Copy)]
pub struct Parts {
    /// Per axis, the part to the left of the rock or above it.
    pub before: [Option<Run>; 2],
    /// Per axis, the part to the right of the rock or below it.
    pub after: [Option<Run>; 2],
}

impl Parts {
    /// The parts to the left, to the right, above and below.
    #[inline]
    pub fn all(self) -> [Option<Run>; 4] {
        let Parts { before: [left, above], after: [right, below] } = self;
        [left, right, above, below]
    }
}

#[derive(Clone)]
pub struct Rink {
    /// The border counts as rocks.
    pub layout: PaddedLayout,
    /// Per cell and axis, the segment through it.
    pub through: Vec<[u16; 2]>,
    /// Per cell and axis, how many of the two slides along that segment end on the cell.
    pub stops: Vec<[u8; 2]>,
    /// Per segment.
    pub ends: Vec<Ends>,
    pub successors: Vec<Successors>,
    /// Entries of the per-segment arrays that are not in use.
    spare: Vec<u16>,
}

impl Rink {
    pub fn new(input: &Input) -> Rink {
        let layout = PaddedLayout::of(input.rocks());
        Rink::from_rocks(layout, &layout.pad(input.rocks(), true))
    }

    /// This rink with more rocks. Its segments are numbered afresh.
    pub fn with_rocks(&self, rocks: &[CellIndex]) -> Rink {
        let mut is_rock: Vec<bool> = self.layout.all_cells().map(|c| !self.is_free(c)).collect();
        rocks.iter().for_each(|&rock| is_rock[rock] = true);
        Rink::from_rocks(self.layout, &is_rock)
    }

    fn from_rocks(layout: PaddedLayout, is_rock: &[bool]) -> Rink {
        let mut rink = Rink {
            layout,
            through: vec![[NO_SEGMENT as u16; 2]; layout.cell_count()],
            stops: vec![[0; 2]; layout.cell_count()],
            ends: vec![Ends::default()],
            successors: vec![UNUSED],
            spare: Vec::new(),
        };
        let mut runs = Vec::new();
        for first in layout.all_cells().filter(|&cell| !is_rock[cell]) {
            for axis in Axis::BOTH {
                let step = rink.step(axis);
                if is_rock[first - step] {
                    let mut last = first;
                    while !is_rock[last + step] {
                        last = last + step;
                    }
                    runs.push(Run { axis, first, last, step });
                }
            }
        }
        runs.iter().for_each(|&run| rink.add_segment(run));
        runs.iter().for_each(|&run| rink.set_successors(run));
        rink
    }

    /// The distance to the next cell along `axis`.
    pub fn step(&self, axis: Axis) -> usize {
        [1, self.layout.stride()][axis]
    }

    pub fn segment(&self, cell: CellIndex, axis: Axis) -> Segment {
        self.through[cell][axis].into()
    }

    /// Per axis, the segment through `cell`.
    pub fn segments(&self, cell: CellIndex) -> [Segment; 2] {
        self.through[cell].map(Segment::from)
    }

    pub fn is_free(&self, cell: CellIndex) -> bool {
        self.segment(cell, Axis::Horizontal) != NO_SEGMENT
    }

    pub fn free_cells(&self) -> impl Iterator<Item = CellIndex> + use<'_> {
        self.layout.all_cells().filter(|&cell| self.is_free(cell))
    }

    /// The length of the per-segment arrays, unused entries included.
    pub fn segment_capacity(&self) -> usize {
        self.ends.len()
    }

    /// Whether this entry of the per-segment arrays holds a segment.
    pub fn is_in_use(&self, segment: Segment) -> bool {
        self.successors[segment] != UNUSED
    }

    /// The cells of the segment through a free cell.
    #[inline]
    pub fn run(&self, cell: CellIndex, axis: Axis) -> Run {
        let Ends { first, last } = self.ends[self.segment(cell, axis)];
        Run { axis, first, last, step: self.step(axis) }
    }

    /// What a rock on this free cell would leave of its segments.
    #[inline]
    pub fn parts(&self, rock: CellIndex) -> Parts {
        let runs = Axis::BOTH.map(|axis| self.run(rock, axis));
        let before = |run: Run| (run.first < rock).then(|| Run { last: rock - run.step, ..run });
        let after = |run: Run| (rock < run.last).then(|| Run { first: rock + run.step, ..run });
        Parts { before: runs.map(before), after: runs.map(after) }
    }

    /// Per segment, whether the robot can get from it to one of `targets`. This is a breadth-first
    /// search of the reversed graph.
    pub fn can_reach(&self, targets: &[Segment]) -> Vec<bool> {
        // The edges into each segment form a linked list. Edges 2s and 2s + 1 leave segment s.
        const END_OF_LIST: usize = 2 * NO_SEGMENT;
        let mut first_edge_into = vec![END_OF_LIST; self.segment_capacity()];
        let mut next_edge = vec![END_OF_LIST; 2 * self.segment_capacity()];
        for segment in 1..self.segment_capacity() {
            for (edge, successor) in
                (2 * segment..).zip(self.successors[segment].map(Segment::from))
            {
                next_edge[edge] = std::mem::replace(&mut first_edge_into[successor], edge);
            }
        }
        let mut reaches = vec![false; self.segment_capacity()];
        targets.iter().for_each(|&target| reaches[target] = true);
        let mut queue = targets.to_vec();
        let mut expanded = 0;
        while let Some(&segment) = queue.get(expanded) {
            expanded += 1;
            let mut edge = first_edge_into[segment];
            while edge != END_OF_LIST {
                if !std::mem::replace(&mut reaches[edge / 2], true) {
                    queue.push(edge / 2);
                }
                edge = next_edge[edge];
            }
        }
        reaches
    }

    /// Puts a rock on a free cell. Its two segments are removed and up to four take their place.
    pub fn drop_rock(&mut self, rock: CellIndex) {
        debug_assert!(self.is_free(rock));
        let parts = self.parts(rock).all();
        for segment in self.segments(rock) {
            (self.ends[segment], self.successors[segment]) = (Ends::default(), UNUSED);
            self.spare.push(segment as u16);
        }
        self.through[rock] = [NO_SEGMENT as u16; 2];
        self.stops[rock] = [0; 2];
        for part in parts.into_iter().flatten() {
            self.add_segment(part);
            self.set_successors(part);
            self.redirect_predecessors(part);
        }
        debug_assert!(parts.into_iter().flatten().flat_map(Run::cells).all(|c| self.is_linked(c)));
    }

    fn add_segment(&mut self, run: Run) {
        let Run { axis, first, last, .. } = run;
        let segment = self.spare.pop().map(Segment::from).unwrap_or_else(|| self.grow());
        self.ends[segment] = Ends { first, last };
        for cell in run.cells() {
            self.through[cell][axis] = segment as u16;
            self.stops[cell][axis] = u8::from(cell == first) + u8::from(cell == last);
        }
    }

    /// Lengthens the per-segment arrays, and returns the new entry.
    fn grow(&mut self) -> Segment {
        self.ends.push(Ends::default());
        self.successors.push(UNUSED);
        self.ends.len() - 1
    }

    /// Points the segment on `run` at those that cross its ends.
    fn set_successors(&mut self, run: Run) {
        let segment = self.segment(run.first, run.axis);
        self.successors[segment] = self.crossing_ends(run);
    }

    fn crossing_ends(&self, run: Run) -> Successors {
        [run.first, run.last].map(|end| self.through[end][run.axis.other()])
    }

    /// Points the segments that end on `run` at the segment on it.
    fn redirect_predecessors(&mut self, run: Run) {
        for cell in run.cells() {
            self.set_successors(self.run(cell, run.axis.other()));
        }
    }

    /// Whether both segments through `cell` have the right successors.
    fn is_linked(&self, cell: CellIndex) -> bool {
        Axis::BOTH.into_iter().all(|axis| {
            self.successors[self.segment(cell, axis)] == self.crossing_ends(self.run(cell, axis))
        })
    }
}
