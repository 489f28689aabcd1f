//! Joining pieces and lengthening the route by flipping faces.
//!
//! The open sides form a planar graph. Flipping a *face* swaps used and unused on every side round
//! it, which keeps each square even. A *region* is a set of faces that no used side separates.
//!
//! Invariant: no flip splits a piece. Think of it as first adding sides and then removing the others.
//! By Euler's formula, the removal changes the number of pieces by
//!
//! ```text
//!   the sides removed − the squares left empty − the different regions beyond those sides.
//! ```
//!
//! Union-find follows regions as they merge but not as they split, so it can only count too few, and
//! then refuses a safe flip. Each sweep finds them afresh, and takes time linear in the component. A
//! test checks the invariant.

use crate::graph::sides::{Length, Sides, length_on};
use crate::solver::cost::{FACES_PER_CLOCK_READ, NANOS_PER_FACE, NANOS_PER_REGION_SQUARE};
use grid_core::{Budget, Dir, DisjointSets, Grid, Pos};

/// What a flip may lose in order to join pieces, in the first sweep.
const FIRST_JOIN_ALLOWANCE: Length = 400;
/// Each later sweep allows this many times more.
const JOIN_ALLOWANCE_GROWTH: Length = 3;
/// The last sweep allows no more than this.
const LAST_JOIN_ALLOWANCE: Length = 1 << 20;
const NO_FACE: u32 = u32::MAX;

/// A side of a face, which lies on its right.
#[derive(Clone, Copy, PartialEq)]
struct Side {
    from: Pos,
    dir: Dir,
}

/// Per square: scratch space that all components share.
#[derive(Clone)]
pub struct Labels {
    /// Per direction, the face to the right of that side.
    pub faces: [u32; 4],
    /// A member of its piece's set, unless the square is empty.
    piece: u32,
}

impl Labels {
    pub const NONE: Labels = Labels { faces: [NO_FACE; 4], piece: 0 };
}

pub struct Faces<'a> {
    open: &'a Grid<Sides>,
    used: &'a mut Grid<Sides>,
    labels: &'a mut Grid<Labels>,
    squares: &'a [Pos],
    /// Per face, one of its sides, and a member of its region's set.
    first_sides: Vec<Side>,
    region_of: Vec<usize>,
    regions: DisjointSets,
    pieces: DisjointSets,
    /// By the name of a piece's set.
    piece_lengths: Vec<Length>,
    /// The sides round the face in hand.
    walk: Vec<Side>,
    /// The pieces that it touches, sorted.
    touched: Vec<usize>,
}

impl<'a> Faces<'a> {
    /// The faces of the component `squares`, on which `used` has these `pieces`.
    pub fn new(
        open: &'a Grid<Sides>,
        used: &'a mut Grid<Sides>,
        labels: &'a mut Grid<Labels>,
        squares: &'a [Pos],
        pieces: &[Vec<Pos>],
    ) -> Self {
        squares.iter().for_each(|&pos| labels[pos] = Labels::NONE);
        for (piece, squares) in (0..).zip(pieces) {
            squares.iter().for_each(|&pos| labels[pos].piece = piece);
        }
        let mut faces = Faces {
            piece_lengths: pieces.iter().map(|piece| length_on(used, piece)).collect(),
            pieces: DisjointSets::new(pieces.len()),
            regions: DisjointSets::new(0),
            first_sides: Vec::new(),
            region_of: Vec::new(),
            walk: Vec::new(),
            touched: Vec::new(),
            open,
            used,
            labels,
            squares,
        };
        for &from in squares {
            for dir in open[from].iter() {
                if faces.labels[from].faces[dir as usize] == NO_FACE {
                    let face = faces.first_sides.len();
                    faces.first_sides.push(Side { from, dir });
                    faces.trace(face);
                    for side in &faces.walk {
                        faces.labels[side.from].faces[side.dir as usize] = face as u32;
                    }
                }
            }
        }
        faces
    }

    /// The number of sides round each face.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.first_sides.len()];
        let faces = self.squares.iter().flat_map(|&pos| self.labels[pos].faces);
        faces.filter(|&face| face != NO_FACE).for_each(|face| sizes[face as usize] += 1);
        sizes
    }

    /// Makes every flip that lengthens a piece, and joins pieces by the cheapest flips first.
    pub fn join(&mut self, budget: &mut Budget) {
        let mut faces: Vec<usize> = (0..self.first_sides.len()).collect();
        let mut allowance = FIRST_JOIN_ALLOWANCE;
        while !faces.is_empty() && allowance <= LAST_JOIN_ALLOWANCE && !budget.is_spent() {
            faces = self.sweep(faces, allowance, budget);
            allowance *= JOIN_ALLOWANCE_GROWTH;
        }
    }

    /// Tries each of `faces` once. A flip that joins pieces may lose up to `allowance` for it. Returns the
    /// faces that lay between pieces.
    fn sweep(&mut self, faces: Vec<usize>, allowance: Length, budget: &mut Budget) -> Vec<usize> {
        self.find_regions();
        budget.charge(NANOS_PER_REGION_SQUARE * self.squares.len());
        let mut between_pieces = Vec::new();
        for batch in faces.chunks(FACES_PER_CLOCK_READ) {
            for &face in batch {
                if !self.try_flip(face, allowance) && self.touched.len() > 1 {
                    between_pieces.push(face);
                }
            }
            budget.charge(NANOS_PER_FACE * batch.len());
            if budget.is_spent() {
                break;
            }
        }
        between_pieces
    }

    fn find_regions(&mut self) {
        self.region_of = (0..self.first_sides.len()).collect();
        self.regions = DisjointSets::new(self.first_sides.len());
        for &from in self.squares {
            let unused = self.open[from] ^ self.used[from];
            for dir in [Dir::Up, Dir::Left].into_iter().filter(|&dir| unused.has(dir)) {
                let face = self.labels[from].faces[dir as usize] as usize;
                self.regions.join(face, self.face_beyond(Side { from, dir }));
            }
        }
    }

    /// Flips a face if that is safe, and loses no more than what it may for joining pieces. Returns
    /// whether it did.
    fn try_flip(&mut self, face: usize, allowance: Length) -> bool {
        self.trace(face);
        self.find_touched_pieces();
        let lengths = self.touched.iter().map(|&piece| self.piece_lengths[piece]);
        let together: Length = lengths.clone().sum();
        // A loop that touched no piece would be a new one.
        let Some(longest) = lengths.max() else { return false };
        let gain = self.flip();
        if gain + allowance.min(together - longest) < 0 || !self.merge_regions_if_safe(face) {
            self.flip();
            return false;
        }
        // The pieces are sorted, and a set is named by its least member.
        let first = self.touched[0];
        self.touched.iter().for_each(|&piece| _ = self.pieces.join(first, piece));
        self.piece_lengths[first] = together + gain;
        self.walk.iter().for_each(|side| self.labels[side.from].piece = first as u32);
        true
    }

    /// Sets `walk` by taking the rightmost way at each square.
    fn trace(&mut self, face: usize) {
        self.walk.clear();
        let mut side = self.first_sides[face];
        while self.walk.first() != Some(&side) {
            self.walk.push(side);
            side.from = side.from.step(side.dir);
            // Rotated like this, the bits are the ways to the right, straight on and to the left, from the top.
            let open = self.open[side.from].0;
            let onward = (open << 4 | open) >> ((side.dir as usize + 3) % 4) & 0b111;
            side.dir = Dir::ALL[(side.dir as usize + 3 + onward.ilog2() as usize) % 4];
        }
    }

    fn find_touched_pieces(&mut self) {
        self.touched.clear();
        for side in self.walk.iter().filter(|side| self.used[side.from] != Sides::NONE) {
            let piece = self.pieces.find(self.labels[side.from].piece as usize);
            if self.touched.last() != Some(&piece) {
                self.touched.push(piece);
            }
        }
        self.touched.sort_unstable();
        self.touched.dedup();
    }

    /// Flips the sides of `walk`, and returns the length gained.
    fn flip(&mut self) -> Length {
        let mut gain = 0;
        let mut heading = self.walk[self.walk.len() - 1].dir;
        for &Side { from, dir } in &self.walk {
            let sides = &mut self.used[from];
            gain -= sides.length();
            sides.toggle(heading.opposite());
            sides.toggle(dir);
            gain += sides.length();
            heading = dir;
        }
        gain
    }

    /// After a flip: whether it split no piece. If so, the face joins the regions beyond the sides
    /// that it removed.
    fn merge_regions_if_safe(&mut self, face: usize) -> bool {
        let (mut beyond, mut emptied) = (Vec::new(), 0);
        for &side in self.walk.iter().filter(|side| !self.used[side.from].has(side.dir)) {
            beyond.push(self.regions.find(self.region_of[self.face_beyond(side)]));
            // A face can pass a square twice, but it counts once.
            let first_visit =
                self.labels[side.from].faces.iter().position(|&own| own == face as u32);
            let is_empty = self.used[side.from] == Sides::NONE;
            emptied += usize::from(is_empty && first_visit == Some(side.dir as usize));
        }
        let removed = beyond.len();
        beyond.sort_unstable();
        beyond.dedup();
        if removed > emptied + beyond.len() {
            return false;
        }
        for &region in &beyond {
            self.regions.join(beyond[0], region);
            self.region_of[face] = region;
        }
        true
    }

    fn face_beyond(&self, Side { from, dir }: Side) -> usize {
        self.labels[from.step(dir)].faces[dir.opposite() as usize] as usize
    }
}
