//! The gain of every rock at once, by prefix sums along the rows and the columns.
//!
//! ```text
//!     #  a  .  b  R  c  .  d  #      A rock on R makes the slides from a to b stop on b, not on d,
//!        before      after           and those from c to d stop on c, not on a.
//!
//!     gain = ¼ probability(before) × (½ (value(b) − value(d)) − STOPPING_COST)
//!          + ¼ probability(after)  × (½ (value(c) − value(a)) − STOPPING_COST)
//! ```
//!
//! Eight lines are summed side by side, and a rock resets a sum without a branch, so the compiler
//! turns the loops into vector code. A scan takes time linear in the cells. A test compares its gains
//! with those of `gain`.

use super::{gain::STOPPING_COST, values::ValuedGame};
use crate::solver::chain::rink::{Axis, NO_SEGMENT};
use grid_core::{PaddedLayout, Pos};
use std::iter::zip;

/// Stands for the value of a rock. No segment's value is negative.
const ROCK: f32 = -1.0;
const LANES: usize = 8;

/// A number for the cells at one place along `LANES` parallel lines.
type Lanes = [f32; LANES];

/// Scratch space for the scan. The lanes hold the rows, a group at a time, and then the columns. Each
/// line begins and ends on the border.
#[derive(Default)]
pub struct GainScan {
    /// Per cell and axis, its index in the flattened lanes. The whole border shares index 0.
    places: Vec<[u32; 2]>,
    /// The value of the segment that crosses the line. The line's own cancels out of every gain.
    values: Vec<Lanes>,
    probabilities: Vec<Lanes>,
    /// What a rock gains from the slides along the line.
    line_gains: Vec<Lanes>,
    /// Per cell, what lies after it on its line.
    after: Vec<Stretch>,
}

impl GainScan {
    /// Per cell, the gain of a rock on it. It is minus infinity where there is one already.
    pub fn gains(&mut self, state: &ValuedGame, crush_cost: f32) -> Vec<f32> {
        if self.places.is_empty() {
            self.start(state.game.rink.layout);
        }
        let mut gains = vec![0.0; self.places.len()];
        self.load(state, crush_cost, &mut gains);
        sum_along_lines(&self.values, &self.probabilities, &mut self.after, &mut self.line_gains);
        let along = self.line_gains.as_flattened();
        for (gain, &[horizontal, vertical]) in zip(&mut gains, &self.places) {
            *gain += along[horizontal as usize] + along[vertical as usize];
        }
        gains
    }

    /// Copies the values and probabilities into the lanes, and takes what a rock crushes off its gain.
    fn load(&mut self, state: &ValuedGame, crush_cost: f32, gains: &mut [f32]) {
        let places = &self.places[..];
        let mut segment_values = state.values.clone();
        segment_values[NO_SEGMENT] = ROCK;
        let values = self.values.as_flattened_mut();
        for (through, places) in zip(&state.game.rink.through, places) {
            for axis in Axis::BOTH {
                values[places[axis] as usize] = segment_values[usize::from(through[axis.other()])];
            }
        }
        let probabilities = self.probabilities.as_flattened_mut();
        probabilities.fill(0.0);
        for (stops, arriving) in state.game.arrivals() {
            for stop in stops {
                places[stop]
                    .into_iter()
                    .for_each(|place| probabilities[place as usize] += arriving);
                gains[stop] -= crush_cost * arriving;
            }
        }
    }

    fn start(&mut self, layout: PaddedLayout) {
        let size = layout.stride() - 2;
        let groups = size.div_ceil(LANES);
        let place = |line: usize, along: usize| {
            ((line / LANES * layout.stride() + along + 1) * LANES + line % LANES) as u32
        };
        self.places = vec![[0; 2]; layout.cell_count()];
        for (row, col) in (0..size).flat_map(|row| (0..size).map(move |col| (row, col))) {
            self.places[layout.cell(Pos::new(row, col))] =
                [place(row, col), place(groups * LANES + col, row)];
        }
        let length = 2 * groups * layout.stride();
        self.values = vec![[ROCK; LANES]; length];
        self.probabilities = vec![[0.0; LANES]; length];
        self.line_gains = self.probabilities.clone();
        self.after = vec![Stretch::EMPTY; length];
    }
}

/// The free cells that a walk along the lines has passed since the latest rock.
#[derive(Clone, Copy)]
struct Stretch {
    probabilities: Lanes,
    /// The values of its first and of its latest cell.
    far_value: Lanes,
    near_value: Lanes,
}

impl Stretch {
    const EMPTY: Stretch =
        Stretch { probabilities: [0.0; LANES], far_value: [0.0; LANES], near_value: [ROCK; LANES] };

    /// The stretch after one more cell. A rock empties it, and the cell after a rock is its far end.
    #[inline]
    fn extended(self, value: Lanes, probabilities: Lanes) -> Stretch {
        let mut next = Stretch { near_value: value, ..self };
        for lane in 0..LANES {
            let sum = self.probabilities[lane] + probabilities[lane];
            next.probabilities[lane] = if value[lane] == ROCK { 0.0 } else { sum };
            let (was_empty, far_value) = (self.near_value[lane] == ROCK, self.far_value[lane]);
            next.far_value[lane] = if was_empty { value[lane] } else { far_value };
        }
        next
    }
}

/// Sets the gains by the formula above: one pass from the ends of the lines, and one from their starts.
/// Where R ends its segment, it is itself that far end, so far values are taken with R included.
fn sum_along_lines(
    values: &[Lanes],
    probabilities: &[Lanes],
    afters: &mut [Stretch],
    gains: &mut [Lanes],
) {
    let cells = zip(values, probabilities);
    let mut after = Stretch::EMPTY;
    for ((&value, &probabilities), stored) in zip(cells.clone(), &mut *afters).rev() {
        let with_cell = after.extended(value, probabilities);
        *stored = Stretch { far_value: with_cell.far_value, ..after };
        after = with_cell;
    }
    let mut before = Stretch::EMPTY;
    for (((&value, &probabilities), after), gains) in cells.zip(&*afters).zip(gains) {
        let with_cell = before.extended(value, probabilities);
        *gains = std::array::from_fn(|lane| {
            let forward_change = before.near_value[lane] - after.far_value[lane];
            let backward_change = after.near_value[lane] - with_cell.far_value[lane];
            // A cell has half the value of each segment, and a quarter of the probability slides each way.
            let gain = before.probabilities[lane] * (0.5 * forward_change - STOPPING_COST)
                + after.probabilities[lane] * (0.5 * backward_change - STOPPING_COST);
            // Adding the infinity, and not choosing it, keeps the loop free of branches.
            0.25 * gain + if value[lane] == ROCK { f32::NEG_INFINITY } else { 0.0 }
        });
        before = with_cell;
    }
}
