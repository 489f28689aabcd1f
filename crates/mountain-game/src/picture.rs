//! The heights, with the paths of the moves.

use crate::{Input, Mountain, Output, Rule, score::replay};
use grid_core::{Draw, Pos};
use std::collections::BTreeMap;

/// On a larger board the heights are too small to read.
const MAX_LABELLED_SIDE: usize = 40;

impl Draw for Mountain {
    const PLAYER: &'static str = include_str!("player.js");

    fn extent(input: &Input) -> (usize, usize) {
        (input.heights().rows(), input.heights().cols())
    }

    fn still(input: &Input, cells: &[Pos]) -> (String, String) {
        let heights = input.heights();
        let tallest = f64::from(input.tallest().max(1));
        let (mut moves, mut previous, mut crossings) = (0, Pos::new(0, 0), BTreeMap::new());
        // An answer that was cut at its fault ends too soon, which does not matter for a picture.
        let _ = replay(input, &Output::from(cells.to_vec()), |pos, starts_move| {
            match starts_move {
                true => moves += 1,
                false => {
                    *crossings.entry((previous.min(pos), previous.max(pos))).or_insert(0.0) += 1.0
                }
            }
            previous = pos;
        });

        let mut svg = String::new();
        for pos in heights.positions() {
            let (x, y, light) =
                (pos.col(), pos.row(), 97.0 - 50.0 * f64::from(heights[pos]) / tallest);
            svg += &format!(
                r#"<rect x="{x}" y="{y}" width="1" height="1" fill="hsl(35,60%,{light:.0}%)"/>"#
            );
        }
        svg += r##"<g stroke="#14a" stroke-linecap="round">"##;
        for ((a, b), count) in crossings {
            let (ends, width) = (
                format!("M{}.5 {}.5L{}.5 {}.5", a.col(), a.row(), b.col(), b.row()),
                0.01 + 0.3 * count / tallest,
            );
            svg += &format!(r#"<path d="{ends}" stroke-width="{width:.2}"/>"#);
        }
        svg += r#"</g><g font-size=".3">"#;
        if heights.rows().max(heights.cols()) <= MAX_LABELLED_SIDE {
            for pos in heights.positions() {
                svg += &format!(
                    r#"<text x="{}.03" y="{}.3">{}</text>"#,
                    pos.col(),
                    pos.row(),
                    heights[pos]
                );
            }
        }
        (
            svg + "</g>",
            format!(
                "{moves} moves. Darker cells start higher. The more moves pass between two cells, the thicker the line."
            ),
        )
    }

    fn culprit(rule: &Rule) -> Option<Pos> {
        let (Rule::Outside(pos) | Rule::AlreadyLevel(pos) | Rule::NotLevelled(pos)) = rule;
        Some(*pos)
    }
}
