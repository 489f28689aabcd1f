//! The heights, with the paths of the moves.

use crate::{Input, explanation::Paths};
use grid_core::Pos;
use std::collections::BTreeMap;

/// On a larger board the heights are too small to read.
const MAX_LABELLED_SIDE: usize = 40;

pub(crate) fn svg(input: &Input, cells: &[Pos]) -> (String, String) {
    let heights = input.heights();
    let tallest = f64::from(input.tallest().max(1));
    let paths = Paths::new(input, cells).expect("the steps are legal");
    let (moves, mut crossings) = (paths.iter().len(), BTreeMap::<_, f64>::new());
    for step in paths.iter().flat_map(|path| path.windows(2)) {
        *crossings.entry((step[0].min(step[1]), step[0].max(step[1]))).or_default() += 1.0;
    }

    // Shapes that look alike share a path, which keeps the largest boards to a few megabytes.
    let mut by_lightness = BTreeMap::<_, String>::new();
    for pos in heights.positions() {
        let lightness = (97.0 - 50.0 * f64::from(heights[pos]) / tallest).round() as u32;
        *by_lightness.entry(lightness).or_default() +=
            &format!("M{} {}h1v1h-1z", pos.col(), pos.row());
    }
    let mut by_hundredths = BTreeMap::<_, String>::new();
    for ((first, second), count) in crossings {
        let width = (1.0 + 30.0 * count / tallest).round() as u32;
        let command = if first.row() == second.row() { 'h' } else { 'v' };
        *by_hundredths.entry(width).or_default() +=
            &format!("M{} {}{command}1", first.col(), first.row());
    }

    let mut svg = String::from(r#"<g shape-rendering="crispEdges">"#);
    for (lightness, cells) in by_lightness {
        svg += &format!(r#"<path fill="hsl(35,60%,{lightness}%)" d="{cells}"/>"#);
    }
    svg += r##"</g><g transform="translate(.5 .5)" stroke="#14a" stroke-linecap="round">"##;
    for (width, edges) in by_hundredths {
        svg += &format!(r#"<path stroke-width="{}" d="{edges}"/>"#, f64::from(width) / 100.0);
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
