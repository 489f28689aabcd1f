//! The route with its true arcs, over squares tinted by the length that they lose.

use crate::{Input, Park, Rule};
use grid_core::{Dir, Draw, Grid, Pos};

/// The colours of a tree, and of squares with no pass, one turn and one straight.
const FILLS: [&str; 4] = ["#164", "#e33", "#fb6", "#fec"];

impl Draw for Park {
    const PLAYER: &'static str = include_str!("player.js");

    fn extent(input: &Input) -> (usize, usize) {
        (input.trees().rows(), input.trees().cols())
    }

    fn still(input: &Input, cells: &[Pos]) -> (String, String) {
        let size = input.trees().rows();
        // An index into FILLS; two turns go past its end and stay white.
        let mut tints = Grid::from_fn(size, size, |pos| usize::from(input.is_free(pos)));
        // Coordinates are doubled, which makes the midpoints of sides whole.
        let midpoint = |pos: Pos, dir: Dir| {
            let (x, y) = [(1, 0), (2, 1), (1, 2), (0, 1)][dir as usize];
            format!("{} {}", 2 * pos.col() + x, 2 * pos.row() + y)
        };
        let (mut route, mut pen_down) = (String::new(), false);
        for (step, &pos) in cells.iter().enumerate() {
            let [entry, exit] = [cells.len() - 1, 1]
                .map(|ahead| pos.direction_to(cells[(step + ahead) % cells.len()]));
            let Some((entry, exit)) = entry.zip(exit).filter(|(entry, exit)| entry != exit) else {
                pen_down = false;
                continue;
            };
            if !std::mem::replace(&mut pen_down, true) {
                route += &format!("M{}", midpoint(pos, entry));
            }
            let (command, tint) = match (exit as u8 + 4 - entry as u8) % 4 {
                2 => ("L", 3),
                quarters => {
                    (if quarters == 1 { "A1 1 0 0 0 " } else { "A1 1 0 0 1 " }, 2 * tints[pos])
                }
            };
            route += &format!("{command}{}", midpoint(pos, exit));
            tints[pos] = tint.min(FILLS.len());
            // XML parsers refuse an attribute of many megabytes.
            if step % 4096 == 4095 {
                route += "\"/>\n<path d=\"";
                pen_down = false;
            }
        }

        let mut svg = format!(
            r##"<rect width="{size}" height="{size}" fill="none" stroke="#888" stroke-width=".05"/>"##
        );
        for (tint, fill) in
            FILLS.iter().enumerate().take(if cells.is_empty() { 1 } else { FILLS.len() })
        {
            let squares: Vec<_> = tints.positions().filter(|&pos| tints[pos] == tint).collect();
            for chunk in squares.chunks(4096) {
                let outline: String = chunk
                    .iter()
                    .map(|pos| format!("M{} {}h1v1h-1z", pos.col(), pos.row()))
                    .collect();
                svg += &format!("<path fill=\"{fill}\" d=\"{outline}\"/>\n");
            }
        }
        svg += &format!(
            r##"<g transform="scale(.5)" fill="none" stroke="#14a" stroke-width=".24"><path d="{route}"/></g>"##
        );
        (svg, "Green: trees. Length lost: none (white), 0.57 by a straight (cream), 0.79 by one turn (orange), 1.57 (red).".into())
    }

    fn culprit(rule: &Rule) -> Option<Pos> {
        use Rule::*;
        match *rule {
            Empty => None,
            Outside(pos) | Tree(pos) | Jump(pos) | NotClosed(pos) | UTurn(pos) | Touch(pos)
            | Cross(pos) => Some(pos),
        }
    }
}
