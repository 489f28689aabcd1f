//! The points that each turn loses.

use crate::Explanation;
use grid_core::{Bar, Chart};

/// Smaller losses would stretch the scale over hundreds of powers of ten.
const LEAST_POINTS: f64 = 1e-3;

/// A good answer loses hundreds of points in its last turns, which it must, and fractions of a point
/// elsewhere. Only a logarithmic scale shows both.
pub(crate) fn chart(explanation: &Explanation) -> Chart {
    let turns = &explanation.turns;
    let lost: f64 = turns.iter().map(|turn| turn.points_lost).sum();
    let mut chart =
        Chart::new(format!("Where {lost:.1} points go"), "turn", "points lost", [1, turns.len()]);
    (chart.is_logarithmic, chart.is_over_steps) = (true, true);
    let costly = turns.iter().filter(|turn| turn.points_lost >= LEAST_POINTS);
    chart.bars.extend(
        costly.map(|turn| Bar::new(turn.turn, vec![turn.points_lost], turn.turn, turn.rock)),
    );
    chart
}
