//! The points that each turn adds to the gap.

use crate::explanation::{Explanation, Turn};
use grid_core::tools::{Bar, Chart};

/// Smaller losses would stretch the scale over hundreds of powers of ten.
const LEAST_POINTS: f64 = 1e-3;

/// A few turns can lose thousands of times as much as the others. Only a logarithmic scale shows both.
pub(crate) fn chart(explanation: &Explanation) -> Chart {
    let turns = &explanation.turns;
    let gap: f64 = turns.iter().map(|turn| turn.gap).sum();
    let costly = turns.iter().filter(|turn| turn.gap >= LEAST_POINTS);
    let bar = |&Turn { turn, rock, gap, .. }: &Turn| Bar {
        x: turn,
        values: vec![gap],
        steps: turn,
        cell: rock,
    };
    Chart {
        title: format!("Where the gap of {gap:.1} points arises"),
        x_label: "turn",
        y_label: "points of the gap",
        range: [1, turns.len()],
        bar_width: 1,
        is_logarithmic: true,
        is_over_steps: true,
        bars: costly.map(bar).collect(),
        ..Chart::default()
    }
}
