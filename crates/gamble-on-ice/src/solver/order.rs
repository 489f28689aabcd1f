//! What herding, the greedy and annealing all produce.

use super::chain::rink::Rink;
use crate::{Output, rules::points};
use grid_core::{Budget, CellIndex};

/// Single precision misjudges a loss by less than `rounding_loss`, and this share of it.
const ROUNDING_SHARE: f64 = 1e-4;

/// The loss that is worth 0.02 points.
pub fn rounding_loss(free_count: usize) -> f64 {
    0.02e-6 * (free_count - 1) as f64
}

/// All the rocks in the order in which they fall.
#[derive(Clone)]
pub struct Order {
    pub rocks: Vec<CellIndex>,
    /// The free cells less 1, less the expected earnings. If a rollout was cut short, it is only an upper limit.
    pub loss: f64,
}

/// The score of a game with this loss, up to single precision.
pub fn score_of_loss(loss: f64, free_count: usize) -> i64 {
    points((free_count - 1) as f64 - loss, free_count)
}

impl Order {
    /// This order, unless the other is better.
    pub fn or_better(self, other: Option<Order>) -> Order {
        other.filter(|other| other.loss < self.loss).unwrap_or(self)
    }

    pub fn score(&self) -> i64 {
        score_of_loss(self.loss, self.rocks.len())
    }

    /// Reports the least that this order can score, so that the scorer's last word is no lower.
    pub fn report(&self, budget: &Budget) {
        let rounding = rounding_loss(self.rocks.len()) + ROUNDING_SHARE * self.loss;
        budget.report(score_of_loss(self.loss + rounding, self.rocks.len()), false);
    }

    pub fn output(&self, rink: &Rink) -> Output {
        Output::from(Vec::from_iter(self.rocks.iter().map(|&rock| rink.layout.pos(rock))))
    }
}
