//! The three fields that guide a rollout, kept per segment and read per cell.
//!
//! - *probability*: where the robot is when the next rock falls;
//! - *visits*: the discounted sum of that over the turns to come;
//! - *value*: the discounted share of the future that a robot starting here spends in the trap.
//!
//! Probability is exact. The other two are fixed points that each turn's sweeps chase.

use super::kernel::{FLOOR, Flow, Kernel};
use super::rink::{Cell, Rink, Segment, VOID};
use super::trap::Trap;

pub(super) struct Fields {
    pub rink: Rink,
    pub trap: Trap,
    pub value_discount: f32,
    pub visit_discount: f32,
    kernel: Kernel,
    /// Summed over each segment's cells, before the latest slide and after it.
    before: Vec<Flow>,
    after: Vec<Flow>,
    /// The mean value of each segment's two ends.
    values: Vec<f32>,
    rewards: Vec<f32>,
}

impl Fields {
    /// The fields after the first slide, with no value spread yet.
    pub fn new(rink: Rink, trap: Trap, kernel: Kernel) -> Fields {
        let segments = rink.segments();
        let mut after = vec![[0.0; 2]; segments];
        let share = 1.0 / rink.free_cells().count() as f32;
        for segment in rink.free_cells().flat_map(|cell| rink.through[cell]) {
            after[segment as Segment][0] += share;
        }
        let mut fields = Fields {
            rink,
            trap,
            value_discount: 0.0,
            visit_discount: 0.0,
            kernel,
            before: after.clone(),
            after,
            values: vec![0.0; segments],
            rewards: vec![FLOOR; segments],
        };
        fields.slide();
        fields
    }

    /// One step of the values towards their fixed point.
    pub fn sweep_values(&mut self) {
        // Half of all slides stay on their segment; solving for that doubles the pace.
        let discount = self.value_discount;
        let rewarded = self.trap.ends().map(|end| {
            let reward = |axis: usize| {
                (1.0 - discount) / (2.0 - discount) * f32::from(self.rink.stops[end][axis])
            };
            [0, 1].map(|axis| (self.rink.through[end][axis] as Segment, reward(axis)))
        });
        let rewarded = rewarded.as_flattened();
        rewarded.iter().for_each(|&(segment, reward)| self.rewards[segment] += reward);
        let share = discount / (4.0 - 2.0 * discount);
        self.kernel.pull(&mut self.values, &self.rink.next, &self.rewards, share);
        rewarded.iter().for_each(|&(segment, _)| self.rewards[segment] = FLOOR);
    }

    /// The probabilities of the cells from which the trap can no longer be reached. Their values,
    /// which sweeps would bring down only slowly, are set to zero.
    pub fn write_off_stranded(&mut self) -> Vec<f32> {
        let home = self.trap.ends().map(|end| self.rink.through[end].map(usize::from));
        let leads_home = self.rink.leading_to(home.as_flattened());
        let mut cells = Vec::new();
        for segment in (0..leads_home.len()).filter(|&segment| !leads_home[segment]) {
            self.values[segment] = 0.0;
            if self.rink.next[0][segment] as Segment != VOID {
                cells.extend(self.rink.ends[segment]);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|cell| self.probability(cell.into())).collect()
    }

    /// Moves the robot one turn on, and the visits one step towards their fixed point.
    pub fn slide(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
        let staying = 1.0 - self.visit_discount / 2.0;
        let (kept, shares) = ([0.5, 1.0 / staying], [0.25, 0.25 * self.visit_discount / staying]);
        self.kernel.push(&self.before, &mut self.after, &self.rink.next, kept, shares);
        self.after[VOID] = [0.0; 2];
    }

    /// The probability and visits of a cell.
    #[inline]
    pub fn flow(&self, cell: Cell) -> Flow {
        let [across, down] = self.rink.through[cell].map(|segment| self.before[segment as Segment]);
        let stops = self.rink.stops[cell].map(|stops| 0.25 * f32::from(stops));
        [across[0] * stops[0] + down[0] * stops[1], across[1] * stops[0] + down[1] * stops[1]]
    }

    #[inline]
    pub fn probability(&self, cell: Cell) -> f32 {
        self.flow(cell)[0]
    }

    /// The value of a cell.
    #[inline]
    pub fn value(&self, cell: Cell) -> f32 {
        0.5 * (self.segment_value(cell, 0) + self.segment_value(cell, 1))
    }

    /// The value of sliding from `cell` along `axis`.
    #[inline]
    pub fn segment_value(&self, cell: Cell, axis: usize) -> f32 {
        self.values[self.rink.through[cell][axis] as Segment]
    }

    /// The probability on the segment through `cell`.
    #[inline]
    pub fn segment_probability(&self, cell: Cell, axis: usize) -> f32 {
        self.after[self.rink.through[cell][axis] as Segment][0]
    }

    /// The probability outside the trap, weighted by its value.
    pub fn on_its_way(&self) -> f32 {
        let home = self.trap.ends().map(|end| self.rink.through[end]);
        let segments = (0..).zip(self.after.iter().zip(&self.values));
        let away = segments.filter(|(segment, _)| !home.as_flattened().contains(segment));
        away.map(|(_, (flow, value))| 0.5 * flow[0] * value).sum()
    }

    /// Drops a rock, and slides for the next turn.
    pub fn play(&mut self, rock: Cell) {
        let parts = self.rink.parts(rock).map(|part| {
            let part = part?;
            let flow = part
                .cells()
                .map(|cell| self.flow(cell))
                .fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
            let value = 0.5 * (self.value(part.first) + self.value(part.last));
            Some((part, flow, value))
        });
        for segment in self.rink.through[rock] {
            self.after[segment as Segment] = [0.0; 2];
        }
        self.rink.drop_rock(rock);
        let segments = self.rink.segments();
        self.before.resize(segments, [0.0; 2]);
        self.after.resize(segments, [0.0; 2]);
        self.values.resize(segments, 0.0);
        self.rewards.resize(segments, FLOOR);
        for (part, flow, value) in parts.into_iter().flatten() {
            let segment = self.rink.through[part.first][part.axis] as Segment;
            (self.after[segment], self.values[segment]) = (flow, value);
        }
        self.slide();
    }
}
