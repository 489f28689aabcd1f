//! The rink as a heat map of where the robot is.

use crate::{Input, explanation::distribution};
use grid_core::{Grid, Pos};

/// The heat map spans this many powers of ten.
const DECADES: f64 = 6.0;

pub(crate) fn svg(input: &Input, cells: &[Pos], is_illegal: bool) -> (String, String) {
    // A finished rink is all rock, so a whole game is shown while the robot is being herded.
    let is_whole = cells.len() == input.free_count() && !is_illegal;
    let turns = if is_whole { cells.len() / 12 } else { cells.len() };
    let probability = distribution(input, &cells[..turns]);
    let mut dropped = Grid::filled(probability.rows(), probability.cols(), false);
    cells[..turns].iter().for_each(|&rock| dropped[rock] = true);
    let square = |pos: Pos| {
        let heat = (1.0 + probability[pos].log10() / DECADES).max(0.0);
        let fill = match (input.rocks()[pos], dropped[pos]) {
            (true, _) => "#234".into(),
            (_, true) => "#89a".into(),
            _ if heat == 0.0 => "#eef6fb".into(),
            _ => format!("hsl({:.0},100%,{:.0}%)", 60.0 - 60.0 * heat, 92.0 - 47.0 * heat),
        };
        format!(
            r#"<rect x="{}" y="{}" width=".95" height=".95" fill="{fill}"/>"#,
            pos.col(),
            pos.row()
        )
    };
    let legend = format!(
        "After turn {turns}. Dark: first rocks. Grey: dropped rocks. Yellow to red: probability from 1e-6 to 1."
    );
    (input.rocks().positions().map(square).collect(), legend)
}
