//! Stage 1: anneal a cover of the board by paths that every level follows.

use crate::Input;
use grid_core::{Budget, Pos, Rng};

/// A row-major index into the board with a border round it.
type Cell = usize;
/// A corner of the border: the missing neighbour at the end of a path.
const END: Cell = 0;

/// The weight of the tallest cell.
const TOP_WEIGHT: f64 = 1000.0;
/// Weights level off above this share of the tallest height: stage 2 mends high levels easily.
const SATURATION: f64 = 0.4;
const HOTTEST: f64 = 60.0;
const COLDEST: f64 = 15.0;
const STEPS_PER_CLOCK_READ: usize = 1024;
const NANOS_PER_STEP: usize = 15;
const NANOS_PER_WALKED_CELL: usize = 3;
/// More steps than this for each cell no longer help.
const MAX_STEPS_PER_CELL: usize = 400_000;

#[derive(Clone)]
pub(super) struct Cover {
    stride: usize,
    cells: Vec<u32>,
    heights: Vec<u16>,
    /// An edge is worth the lesser weight of its two cells.
    weights: Vec<i32>,
    neighbours: Vec<[u32; 2]>,
}

impl Cover {
    /// One path that snakes through the rows, cut at cells of height 0.
    pub fn new(input: &Input) -> Cover {
        let board = input.heights();
        let stride = board.cols() + 2;
        let size = stride * (board.rows() + 2);
        let tallest = f64::from(input.tallest());
        let saturating = |height: f64| 1.0 - (-height / (SATURATION * tallest)).exp();
        let mut cover = Cover {
            stride,
            cells: Vec::new(),
            heights: vec![0; size],
            weights: vec![0; size],
            neighbours: vec![[END as u32; 2]; size],
        };
        let mut previous = END;
        for pos in board.positions() {
            let col = if pos.row() % 2 == 0 { pos.col() } else { board.cols() - 1 - pos.col() };
            let (cell, height) =
                ((pos.row() + 1) * stride + col + 1, board[Pos::new(pos.row(), col)]);
            if height > 0 {
                cover.cells.push(cell as u32);
                cover.heights[cell] = height;
                cover.weights[cell] =
                    (TOP_WEIGHT * saturating(height.into()) / saturating(tallest)) as i32;
                cover.join(previous, cell);
            }
            previous = if height > 0 { cell } else { END };
        }
        cover
    }

    /// Anneals until the budget is spent, and keeps the result if it is better.
    pub fn anneal(&mut self, rng: &mut Rng, budget: &mut Budget) {
        let start = self.clone();
        let seconds = budget.left();
        let max_steps = self.cells.len() * MAX_STEPS_PER_CELL.min(self.cells.len() * 500);
        for steps in (0..max_steps).step_by(STEPS_PER_CLOCK_READ) {
            if budget.is_spent() {
                break;
            }
            let progress = (1.0 - budget.left() / seconds).max(steps as f64 / max_steps as f64);
            let walked = self.run(STEPS_PER_CLOCK_READ, progress, rng);
            budget.charge(NANOS_PER_STEP * STEPS_PER_CLOCK_READ + NANOS_PER_WALKED_CELL * walked);
        }
        if start.weight() > self.weight() {
            *self = start;
        }
    }

    /// Makes `steps` attempts at one point, from 0 to 1, of the cooling.
    /// Returns the cells walked in checking for cycles.
    pub fn run(&mut self, steps: usize, progress: f64, rng: &mut Rng) -> usize {
        let temperature = HOTTEST * (COLDEST / HOTTEST).powf(progress);
        // A few thresholds, drawn afresh for each batch, spare a logarithm per step.
        let thresholds: [i32; 64] =
            std::array::from_fn(|_| (-temperature * (1.0 - rng.unit()).ln()) as i32);
        let offsets = [1, self.stride, usize::MAX, self.stride.wrapping_neg()];
        let mut walked = 0;
        for _ in 0..steps {
            let bits = rng.bits() as usize;
            let a = self.cells[rng.below(self.cells.len())] as Cell;
            let b = a.wrapping_add(offsets[bits & 3]);
            // Join a to b, cutting x from a and y from b, and join x to y if they touch.
            let (x, y) = (
                self.neighbours[a][bits >> 2 & 1] as Cell,
                self.neighbours[b][bits >> 3 & 1] as Cell,
            );
            let touch = (x.abs_diff(y) == 1) | (x.abs_diff(y) == self.stride);
            let loss = self.worth(a, x) + self.worth(b, y)
                - self.worth(a, b)
                - i32::from(touch) * self.worth(x, y);
            if (loss > thresholds[bits >> 4 & 63])
                | (self.heights[b] == 0)
                | self.neighbours[a].contains(&(b as u32))
            {
                continue;
            }
            let saved = [a, b, x, y].map(|cell| (cell, self.neighbours[cell]));
            self.cut(a, x);
            self.cut(b, y);
            if !(self.try_join(a, b, &mut walked) && (!touch || self.try_join(x, y, &mut walked))) {
                saved.into_iter().for_each(|(cell, neighbours)| self.neighbours[cell] = neighbours);
            }
        }
        walked
    }

    /// The paths, each in the direction that links more blocks.
    pub fn paths(&self) -> Vec<Vec<Pos>> {
        let mut paths = Vec::new();
        for start in self.cells.iter().map(|&cell| cell as Cell) {
            if !self.neighbours[start].contains(&(END as u32)) {
                continue;
            }
            let mut path: Vec<Cell> = self.walk(start).collect();
            if path[path.len() - 1] < start {
                continue;
            }
            let links =
                |from: Cell, to: Cell| i64::from((self.heights[from] - 1).min(self.heights[to]));
            if path
                .windows(2)
                .map(|edge| links(edge[0], edge[1]) - links(edge[1], edge[0]))
                .sum::<i64>()
                < 0
            {
                path.reverse();
            }
            paths.push(
                path.into_iter()
                    .map(|cell| Pos::new(cell / self.stride - 1, cell % self.stride - 1))
                    .collect(),
            );
        }
        paths
    }

    fn weight(&self) -> i64 {
        let edges = |&cell: &u32| {
            self.neighbours[cell as Cell].map(|other| self.worth(cell as Cell, other as Cell))
        };
        self.cells.iter().flat_map(edges).map(i64::from).sum()
    }

    #[inline]
    fn worth(&self, a: Cell, b: Cell) -> i32 {
        self.weights[a].min(self.weights[b])
    }

    /// The cells of a path, from one of its ends.
    #[inline]
    fn walk(&self, start: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        let mut previous = END;
        std::iter::successors(Some(start), move |&cell| {
            let [first, second] = self.neighbours[cell];
            let next = (first ^ second) as Cell ^ std::mem::replace(&mut previous, cell);
            (next != END).then_some(next)
        })
    }

    /// Joins two ends, unless they are those of one path.
    fn try_join(&mut self, a: Cell, b: Cell, walked: &mut usize) -> bool {
        // Walking from both stops at the end of the shorter path.
        let (length, last) =
            self.walk(a).zip(self.walk(b)).fold((0, END), |(n, _), (cell, _)| (n + 1, cell));
        *walked += length;
        if last != b {
            self.join(a, b);
        }
        last != b
    }

    fn join(&mut self, a: Cell, b: Cell) {
        self.replace(a, b, [END; 2], [b, a]);
    }

    fn cut(&mut self, a: Cell, b: Cell) {
        self.replace(a, b, [b, a], [END; 2]);
    }

    fn replace(&mut self, a: Cell, b: Cell, old: [Cell; 2], new: [Cell; 2]) {
        if a != END && b != END {
            for (side, cell) in [a, b].into_iter().enumerate() {
                let slot = usize::from(self.neighbours[cell][0] as Cell != old[side]);
                self.neighbours[cell][slot] = new[side] as u32;
            }
        }
    }
}
