//! The moves that end on each level beyond those that must.

use crate::{Explanation, Input};
use grid_core::Pos;
use grid_core::tools::{Bar, Chart};

/// A move's length, the steps up to its end, and its last cell.
type Move = (usize, usize, Pos);

pub(crate) fn chart(input: &Input, explanation: &Explanation) -> Chart {
    let levels = &explanation.levels;
    let mut shortest: Vec<Option<Move>> = vec![None; levels.len()];
    let mut steps = 0;
    for (path, height_left) in explanation.paths.with_height_left(input) {
        steps += path.len();
        let last = path[path.len() - 1];
        let own = (path.len(), steps, last);
        let known = shortest[height_left].get_or_insert(own);
        *known = own.min(*known);
    }

    let excess: usize = levels.iter().map(|level| level.moves - level.fewest).sum();
    let bars = levels.iter().zip(shortest).filter_map(|(level, shortest)| {
        let ((_, steps, cell), excess) = (shortest?, level.moves - level.fewest);
        (excess > 0).then(|| Bar { x: level.level, values: vec![excess as f64], steps, cell })
    });
    Chart {
        title: format!("Where {excess} excess moves end"),
        x_label: "level",
        y_label: "excess moves",
        range: [1, levels.len().max(1)],
        bar_width: 1,
        destination: "This is the shortest move that ends there.",
        bars: bars.collect(),
        ..Chart::default()
    }
}
