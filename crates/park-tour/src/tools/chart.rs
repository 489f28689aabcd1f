//! The length that each band of rows loses, by the way in which it is lost.

use crate::rules::length;
use crate::{Explanation, Input};
use grid_core::tools::{Bar, Chart};
use grid_core::{Grid, Pos};

const MOST_BARS: usize = 60;

pub(crate) fn chart(input: &Input, explanation: &Explanation) -> Chart {
    let (size, steps) = (input.trees().rows(), explanation.straights + explanation.turns);
    let lengths = explanation.lengths_after(steps).expect("the route has that many squares");
    let loss = |pos: Pos| if input.is_free(pos) { length(0, 2) - lengths[pos] } else { 0.0 };
    let kinds = [explanation.passed_straight, explanation.passed_turning, explanation.unvisited];
    let lost: f64 = kinds.iter().map(|kind| kind.length_lost).sum();
    let (side, mut bars) = (size.div_ceil(MOST_BARS), Vec::new());
    for top in (0..size).step_by(side) {
        let band = || {
            Grid::filled(side.min(size - top), size, ())
                .positions()
                .map(|pos| Pos::new(top + pos.row(), pos.col()))
        };
        let (mut by_kind, mut by_block) = (vec![0.0; kinds.len()], vec![0.0; size.div_ceil(side)]);
        for pos in band() {
            let kind = [length(1, 0), length(0, 1)].iter().position(|&own| own == lengths[pos]);
            by_kind[kind.unwrap_or(2)] += loss(pos);
            by_block[pos.col() / side] += loss(pos);
        }
        let badness = |pos: Pos| (by_block[pos.col() / side], loss(pos));
        let worst =
            band().reduce(|worst, pos| if badness(pos) > badness(worst) { pos } else { worst });
        if let Some(cell) = worst.filter(|&pos| loss(pos) > 0.0) {
            bars.push(Bar { x: top, values: by_kind, steps, cell });
        }
    }
    Chart {
        title: format!("Where a length of {lost:.1} is lost, avoidably or not"),
        x_label: "row",
        y_label: "length lost",
        range: [0, size - 1],
        bar_width: side,
        series: vec!["straights", "single turns", "not passed"],
        destination: "The marked square is in the part of these rows that loses most.",
        bars,
        ..Chart::default()
    }
}
