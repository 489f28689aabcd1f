//! The rink as a graph of segments.
//!
//! A *segment* is a maximal straight run of free cells. A slide along it ends at one of its two
//! ends, from where the robot goes along it again or along the segment that crosses there. So the
//! whole game is a walk on the segments, each with two successors, and the cells can be left out.

use super::kernel::LANES;
use crate::Input;
use grid_core::Pos;

/// A row-major index into the rink with a border of rocks round it.
pub(super) type Cell = usize;
/// An index into the per-segment arrays.
pub(super) type Segment = usize;

/// The segment of every rock. It holds no probability and has no value.
pub(super) const VOID: Segment = 0;

/// A straight run of cells.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub axis: usize,
    pub first: Cell,
    pub last: Cell,
    pub step: usize,
}

impl Run {
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let mut next = self.first;
        std::iter::from_fn(move || {
            next += self.step;
            (next <= self.last + self.step).then_some(next - self.step)
        })
    }
}

#[derive(Clone)]
pub(super) struct Rink {
    /// Cells from one row to the next.
    pub stride: usize,
    /// Per cell, its horizontal and its vertical segment.
    pub through: Vec<[u16; 2]>,
    /// Per cell, how many of the two slides along each of its segments end on it.
    pub stops: Vec<[u8; 2]>,
    /// Per segment, its first and last cell.
    pub ends: Vec<[u16; 2]>,
    /// Per end and segment, the segment that crosses there.
    pub next: [Vec<u32>; 2],
    spare: Vec<u16>,
}

impl Rink {
    pub fn new(input: &Input) -> Rink {
        let stride = input.rocks().cols() + 2;
        let mut rink = Rink {
            stride,
            through: vec![[VOID as u16; 2]; stride * stride],
            stops: vec![[0; 2]; stride * stride],
            ends: vec![[0; 2]; LANES],
            next: [vec![0; LANES], vec![0; LANES]],
            spare: (1..LANES as u16).rev().collect(),
        };
        let mut is_free = vec![false; stride * stride];
        input.free_cells().for_each(|pos| is_free[rink.cell(pos)] = true);
        for first in (0..is_free.len()).filter(|&cell| is_free[cell]) {
            for (axis, step) in rink.steps().into_iter().enumerate() {
                if !is_free[first - step] {
                    let length =
                        is_free[first..].iter().step_by(step).take_while(|&&free| free).count();
                    rink.add_segment(Run { axis, first, last: first + (length - 1) * step, step });
                }
            }
        }
        for segment in (1..rink.segments()).filter(|&segment| rink.ends[segment][0] != 0) {
            for (side, end) in rink.ends[segment].into_iter().enumerate() {
                let [across, down] = rink.through[end as usize];
                rink.next[side][segment] = u32::from(across ^ down) ^ segment as u32;
            }
        }
        rink
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        (pos.row() + 1) * self.stride + pos.col() + 1
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        Pos::new(cell / self.stride - 1, cell % self.stride - 1)
    }

    /// The distance to the next cell along each axis.
    #[inline]
    pub fn steps(&self) -> [usize; 2] {
        [1, self.stride]
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.through[cell][0] as Segment != VOID
    }

    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + use<'_> {
        (0..self.through.len()).filter(|&cell| self.is_free(cell))
    }

    /// The length of the per-segment arrays, unused entries included: a multiple of `LANES`.
    pub fn segments(&self) -> usize {
        self.ends.len()
    }

    /// The segment through a free cell.
    #[inline]
    pub fn run(&self, cell: Cell, axis: usize) -> Run {
        let [first, last] = self.ends[self.through[cell][axis] as Segment].map(usize::from);
        Run { axis, first, last, step: self.steps()[axis] }
    }

    /// What a rock would leave of its segments: left of it, right, above and below.
    #[inline]
    pub fn parts(&self, rock: Cell) -> [Option<Run>; 4] {
        std::array::from_fn(|part| {
            let run = self.run(rock, part / 2);
            let part = match part % 2 {
                0 => Run { last: rock - run.step, ..run },
                _ => Run { first: rock + run.step, ..run },
            };
            (part.first <= part.last).then_some(part)
        })
    }

    /// Per segment, whether the robot can get from it to one of `targets`.
    pub fn leading_to(&self, targets: &[Segment]) -> Vec<bool> {
        // The edges into each segment, as linked lists; edge 2s + side leaves segment s.
        let mut first_in = vec![0; self.segments()];
        let mut next_in = vec![0; 2 * self.segments()];
        for edge in 2..next_in.len() {
            next_in[edge] =
                std::mem::replace(&mut first_in[self.next[edge % 2][edge / 2] as Segment], edge);
        }
        let mut leads = vec![false; self.segments()];
        let mut pending = targets.to_vec();
        while let Some(segment) = pending.pop() {
            let mut edge =
                if std::mem::replace(&mut leads[segment], true) { 0 } else { first_in[segment] };
            while edge != 0 {
                pending.push(edge / 2);
                edge = next_in[edge];
            }
        }
        leads
    }

    /// Puts a rock on a free cell. Its two segments are emptied and up to four take their place.
    pub fn drop_rock(&mut self, rock: Cell) {
        let parts = self.parts(rock);
        for segment in std::mem::replace(&mut self.through[rock], [VOID as u16; 2]) {
            self.next.iter_mut().for_each(|next| next[segment as Segment] = VOID as u32);
            self.spare.push(segment);
        }
        self.stops[rock] = [0; 2];
        for part in parts.into_iter().flatten() {
            let (segment, other_axis) = (self.add_segment(part), 1 - part.axis);
            self.next[0][segment] = self.through[part.first][other_axis].into();
            self.next[1][segment] = self.through[part.last][other_axis].into();
            for cell in part.cells() {
                let crossing = self.through[cell][other_axis] as Segment;
                for side in 0..2 {
                    if self.ends[crossing][side] as Cell == cell {
                        self.next[side][crossing] = segment as u32;
                    }
                }
            }
        }
    }

    fn add_segment(&mut self, run: Run) -> Segment {
        let Run { axis, first, last, .. } = run;
        let segment = self.spare.pop().map(usize::from).unwrap_or_else(|| {
            let (old, new) = (self.segments(), self.segments() + LANES);
            self.ends.resize(new, [0; 2]);
            self.next.iter_mut().for_each(|next| next.resize(new, VOID as u32));
            self.spare.extend((old as u16 + 1..new as u16).rev());
            old
        });
        self.ends[segment] = [first as u16, last as u16];
        for cell in run.cells() {
            self.through[cell][axis] = segment as u16;
            self.stops[cell][axis] = u8::from(cell == first) + u8::from(cell == last);
        }
        segment
    }
}
