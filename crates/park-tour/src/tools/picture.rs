//! The route with its true arcs, over squares tinted by the length that they lose.

use crate::Input;
use grid_core::{Dir, Grid, Pos};
use std::collections::BTreeMap;

/// The arcs of a larger park would take tens of megabytes, and be far thinner than a pixel.
const MAX_SIZE_WITH_ARCS: usize = 300;
/// Such a park is shown as this many blocks a side at most, each in the mean of its squares' tints.
const MAX_BLOCKS: usize = 400;
/// Those means are rounded to multiples of this, so that blocks share colours.
const COLOUR_STEP: usize = 8;
/// XML parsers refuse an attribute of many megabytes.
const SQUARES_PER_PATH: usize = 4096;

type Colour = [u8; 3];
const TREE: Colour = [0x11, 0x66, 0x44];
const NO_PASS: Colour = [0xee, 0x33, 0x33];
const NOT_REACHED: Colour = [0xe1, 0xe8, 0xee];
const ONE_TURN: Colour = [0xff, 0xbb, 0x66];
const STRAIGHT: Colour = [0xff, 0xee, 0xcc];
const TWO_TURNS: Colour = [0xff; 3];

/// One step of a route. At the ends of an illegal route, it lacks a side.
struct Pass {
    pos: Pos,
    entry: Option<Dir>,
    exit: Option<Dir>,
}

/// `rest` follows the fault of an illegal route. Only a legal route is closed, and only it loses the
/// squares that it misses.
pub(crate) fn svg(input: &Input, cells: &[Pos], rest: Option<&[Pos]>) -> (String, String) {
    let is_legal = rest.is_none() && !cells.is_empty();
    let route = [cells, rest.unwrap_or_default()].concat();
    let steps = route.len().min(cells.len() + 1);
    let (first, last) = if is_legal { (route.first(), route.last()) } else { (None, None) };
    let size = input.trees().rows();
    let pass = |step: usize| {
        let before = if step == 0 { last } else { route.get(step - 1) };
        let after = route.get(step + 1).or(first);
        let [entry, exit] = [before, after].map(|other| route[step].direction_to(*other?));
        Pass { pos: route[step], entry, exit }
    };
    let ground = if is_legal { NO_PASS } else { NOT_REACHED };
    let mut tints = Grid::from_fn(size, size, |pos| if input.is_free(pos) { ground } else { TREE });
    for Pass { pos, entry, exit } in (0..steps).map(pass).filter(|pass| input.is_free(pass.pos)) {
        tints[pos] = match entry.zip(exit) {
            Some((entry, exit)) if entry == exit.opposite() => STRAIGHT,
            Some((entry, exit)) if entry != exit => {
                if tints[pos] == ground {
                    ONE_TURN
                } else {
                    TWO_TURNS
                }
            }
            _ => tints[pos],
        };
    }

    let block = if size <= MAX_SIZE_WITH_ARCS { 1 } else { size.div_ceil(MAX_BLOCKS) };
    let mut svg = blocks(&tints, block);
    svg += &format!(
        r##"<rect width="{size}" height="{size}" fill="none" stroke="#888" stroke-width=".05"/>"##
    );
    let mut legend = String::from("Green: trees.");
    if steps > 0 {
        legend +=
            " Length lost: none (white), 0.57 by a straight (cream), 0.79 by one turn (orange)";
        legend += if is_legal { ", 1.57 (red)." } else { ". Grey: not reached." };
    }
    if size <= MAX_SIZE_WITH_ARCS {
        svg += &arcs(&Vec::from_iter((0..steps).map(pass)));
    } else if steps > 0 {
        legend += " No arcs.";
    }
    if block > 1 {
        legend +=
            &format!("\nThese colours are averaged over blocks of {block} × {block} squares.");
    }
    (svg, legend)
}

/// Blocks of `side` by `side` squares, each in its mean colour.
fn blocks(tints: &Grid<Colour>, side: usize) -> String {
    let (size, count) = (tints.rows(), tints.rows().div_ceil(side));
    let mut sums = Grid::filled(count, count, ([0; 3], 0));
    for pos in tints.positions() {
        let (sum, squares) = &mut sums[Pos::new(pos.row() / side, pos.col() / side)];
        *sum = [0, 1, 2].map(|channel| sum[channel] + usize::from(tints[pos][channel]));
        *squares += 1;
    }
    let mut by_colour = BTreeMap::<Colour, Vec<String>>::new();
    for block in sums.positions() {
        let ((sum, squares), step) = (sums[block], if side == 1 { 1 } else { COLOUR_STEP });
        let colour = sum.map(|sum| ((sum / squares).next_multiple_of(step)).min(255) as u8);
        let (x, y) = (block.col() * side, block.row() * side);
        let (width, height) = (side.min(size - x), side.min(size - y));
        by_colour.entry(colour).or_default().push(format!("M{x} {y}h{width}v{height}h-{width}z"));
    }
    let mut svg = String::from(r#"<g shape-rendering="crispEdges">"#);
    for ([red, green, blue], outlines) in by_colour {
        for outlines in outlines.chunks(SQUARES_PER_PATH) {
            svg += &format!(
                "<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{}\"/>\n",
                outlines.concat()
            );
        }
    }
    svg + "</g>"
}

fn arcs(passes: &[Pass]) -> String {
    // Coordinates are doubled, which makes the midpoints of sides whole. No side means the centre.
    let point = |pos: Pos, side: Option<Dir>| {
        let (x, y) = side.map_or((1, 1), |dir| [(1, 0), (2, 1), (1, 2), (0, 1)][dir as usize]);
        format!("{} {}", 2 * pos.col() + x, 2 * pos.row() + y)
    };
    let mut svg =
        String::from(r##"<g transform="scale(.5)" fill="none" stroke="#14a" stroke-width=".24">"##);
    for passes in passes.chunks(SQUARES_PER_PATH) {
        svg += r#"<path d=""#;
        for (place, &Pass { pos, entry, exit }) in passes.iter().enumerate() {
            if place == 0 || entry.is_none() {
                svg += &format!("M{}", point(pos, entry));
            }
            svg += &match entry.zip(exit).map(|(entry, exit)| (exit as u8 + 4 - entry as u8) % 4) {
                Some(0) => format!("L{}", point(pos, None)),
                Some(1) => format!("A1 1 0 0 0 {}", point(pos, exit)),
                Some(3) => format!("A1 1 0 0 1 {}", point(pos, exit)),
                _ => format!("L{}", point(pos, exit)),
            };
        }
        svg += "\"/>\n";
    }
    svg + "</g>"
}
