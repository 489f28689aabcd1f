//! A game under way: where the robot is, and what the rocks have cost.
//!
//! The probabilities are stored per segment and read per cell.
//!
//! Invariant: they and the loss are exact, up to single precision and `NEGLIGIBLE`. A turn takes time linear in
//! the number of live segments. Tests compare both with the scorer's.

use super::rink::{Axis, NO_SEGMENT, Rink, Run};
use super::{kernel, live::LiveSegments};
use grid_core::CellIndex;

/// Less probability than this counts as none. All of it together is worth under 0.01 points.
pub const NEGLIGIBLE: f32 = 1e-11;
/// Turns between searches for the live segments, and for stranded probability. Each visits every segment.
pub const CHECK_PERIOD: usize = 16;

#[derive(Clone)]
pub struct Simulation {
    pub rink: Rink,
    pub live: LiveSegments,
    /// Per segment, the sum over its cells before the latest slide.
    before: Vec<f32>,
    /// The same after that slide.
    pub after: Vec<f32>,
    /// The rocks dropped so far.
    pub rocks: Vec<CellIndex>,
    pub free_left: usize,
    /// Expected earnings lost so far: what each rock crushed, times the turns that were left.
    pub loss: f64,
}

impl Simulation {
    /// The game after the first slide.
    pub fn new(rink: &Rink) -> Simulation {
        let (capacity, free_left) = (rink.segment_capacity(), rink.free_cells().count());
        let mut start = vec![0.0; capacity];
        for segment in rink.free_cells().flat_map(|cell| rink.segments(cell)) {
            start[segment] += 1.0 / free_left as f32;
        }
        let mut game = Simulation {
            rink: rink.clone(),
            live: LiveSegments::reachable(0..capacity, &rink.successors),
            before: start.clone(),
            after: start,
            rocks: Vec::new(),
            free_left,
            loss: 0.0,
        };
        game.slide();
        game
    }

    /// Moves the robot one turn on.
    pub fn slide(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
        kernel::push(self.live.as_slice(), &self.before, &mut self.after, &self.rink.successors);
        self.after[NO_SEGMENT] = 0.0;
    }

    /// The probability on a cell.
    #[inline]
    pub fn probability(&self, cell: CellIndex) -> f32 {
        let arriving = |axis: Axis| {
            let share = 0.25 * f32::from(self.rink.stops[cell][axis]);
            self.before[self.rink.segment(cell, axis)] * share
        };
        arriving(Axis::Horizontal) + arriving(Axis::Vertical)
    }

    /// Per segment, its two ends and the probability that it brings to each.
    #[inline]
    pub fn arrivals(&self) -> impl Iterator<Item = ([CellIndex; 2], f32)> + '_ {
        self.rink
            .ends
            .iter()
            .zip(&self.before)
            .map(|(ends, &sum)| ([ends.first, ends.last], 0.25 * sum))
    }

    /// The probability on the segment through `cell`.
    pub fn segment_probability(&self, cell: CellIndex, axis: Axis) -> f32 {
        self.after[self.rink.segment(cell, axis)]
    }

    /// Drops a rock, and slides for the next turn.
    pub fn play(&mut self, rock: CellIndex) {
        self.free_left -= 1;
        self.loss += f64::from(self.probability(rock)) * self.free_left as f64;
        self.rocks.push(rock);
        let with_sum = |run: Run| (run, run.cells().map(|cell| self.probability(cell)).sum());
        let parts = self.rink.parts(rock).all().map(|part| part.map(with_sum));
        let was_live = self.rink.segments(rock).map(|segment| self.live.contains(segment));
        for segment in self.rink.segments(rock) {
            self.after[segment] = 0.0;
        }
        self.rink.drop_rock(rock);
        self.before.resize(self.rink.segment_capacity(), 0.0);
        self.after.resize(self.rink.segment_capacity(), 0.0);
        for (run, probability) in parts.into_iter().flatten() {
            let segment = self.rink.segment(run.first, run.axis);
            debug_assert!((0.0..1.001).contains(&probability));
            if was_live[run.axis] || self.live.contains(segment) {
                self.live.add(segment, &self.rink.successors);
                self.after[segment] = probability;
            } else {
                (self.before[segment], self.after[segment]) = (0.0, 0.0);
            }
        }
        self.slide();
        if self.rocks.len().is_multiple_of(CHECK_PERIOD) {
            self.refresh_live();
        }
    }

    /// Drops from the live segments those that the robot has left for good.
    pub fn refresh_live(&mut self) {
        let listed = self.live.iter();
        let occupied = listed.clone().filter(|&segment| self.before[segment] > NEGLIGIBLE);
        let live = LiveSegments::reachable(occupied, &self.rink.successors);
        for segment in listed.filter(|&segment| !live.contains(segment)) {
            (self.before[segment], self.after[segment]) = (0.0, 0.0);
        }
        self.live = live;
    }

    /// The *idle* cells: those on no live segment.
    pub fn idle_cells(&self) -> impl Iterator<Item = CellIndex> + '_ {
        let is_idle = |&cell: &CellIndex| {
            let [horizontal, vertical] = self.rink.segments(cell).map(|s| self.live.contains(s));
            // Rocks lie at random, so branches here would often be mispredicted.
            self.rink.is_free(cell) & !horizontal & !vertical
        };
        self.rink.layout.all_cells().filter(is_idle)
    }

    /// Plays a turn for each of some idle cells. They leave the robot's segments as they are, so
    /// all the rocks can fall first, and the slides then cover only the segments that are left.
    pub fn play_idle(&mut self, rocks: &[CellIndex]) {
        let rink = self.rink.with_rocks(rocks);
        let capacity = rink.segment_capacity();
        let mut after = vec![0.0; capacity];
        for cell in rink.free_cells() {
            rink.segments(cell).into_iter().for_each(|new| after[new] += self.probability(cell));
        }
        let occupied = (0..capacity).filter(|&segment| after[segment] > NEGLIGIBLE);
        self.live = LiveSegments::reachable(occupied, &rink.successors);
        (self.rink, self.before, self.after) = (rink, after.clone(), after);
        rocks.iter().for_each(|_| self.slide());
        self.rocks.extend(rocks);
        self.free_left -= rocks.len();
    }

    /// The free cells, by falling probability.
    pub fn fullest_first(&self) -> Vec<CellIndex> {
        let mut cells: Vec<CellIndex> = self.rink.free_cells().collect();
        // Floats that are not negative sort as their bits do.
        cells.sort_by_cached_key(|&cell| std::cmp::Reverse(self.probability(cell).to_bits()));
        cells
    }
}
