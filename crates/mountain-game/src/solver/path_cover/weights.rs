//! What an edge of a cover is worth: the links along it, with more weight on the crowded levels.
//! The annealing of links finds it much easier to mend a level that few cells reach.

use crate::Input;
use grid_core::{CellIndex, PaddedLayout};

/// The weight of the lowest level. It is large so that whole numbers are precise enough.
const BOTTOM_LEVEL_WEIGHT: f64 = 256.0;
/// A level's weight falls by e to this power from altitude 0 to altitude 1.
const WEIGHT_DECAY: f64 = 1.8;
/// The first temperature is this share of an edge's mean weight.
const COVER_START_TEMP: f64 = 0.19;
/// The last is this share of the mean difference between neighbours.
const COVER_END_TEMP: f64 = 0.08;
/// It is at most so many times lower than the first.
const MAX_COVER_COOLING: f64 = 200.0;

#[derive(Clone)]
pub struct Weights {
    /// Per cell, the weight of all its levels, and of all but the top one.
    of_cell: Vec<[i32; 2]>,
}

impl Weights {
    pub fn new(input: &Input) -> Weights {
        let mut up_to_level = vec![0];
        for altitude in &input.altitudes()[1..] {
            let level_weight = BOTTOM_LEVEL_WEIGHT * (-WEIGHT_DECAY * altitude).exp();
            up_to_level.push(up_to_level[up_to_level.len() - 1] + level_weight as i32);
        }
        let heights = PaddedLayout::of(input.heights()).pad(input.heights(), 0);
        let weigh = |height: u16| {
            [height, height.saturating_sub(1)].map(|level| up_to_level[usize::from(level)])
        };
        Weights { of_cell: heights.into_iter().map(weigh).collect() }
    }

    /// The weight of the links along an edge, summed over its two directions.
    #[inline]
    pub fn of_edge(&self, a: CellIndex, b: CellIndex) -> i32 {
        let ([whole_a, lower_a], [whole_b, lower_b]) = (self.of_cell[a], self.of_cell[b]);
        lower_a.min(whole_b) + lower_b.min(whole_a)
    }

    /// The first temperature, at which paths break up, and the last, at which the differences
    /// between neighbours decide. `edges` are those between cells above 0.
    pub fn temperatures(&self, edges: impl Iterator<Item = [CellIndex; 2]>) -> [f64; 2] {
        let (mut count, mut weight, mut difference) = (1.0, 0.0, 0.0);
        for [a, b] in edges {
            count += 1.0;
            weight += f64::from(self.of_edge(a, b));
            difference += f64::from((self.of_cell[a][0] - self.of_cell[b][0]).abs());
        }
        let first = (COVER_START_TEMP * weight / count).max(1.0);
        [first, (COVER_END_TEMP * difference / count).clamp(first / MAX_COVER_COOLING, first)]
    }
}
