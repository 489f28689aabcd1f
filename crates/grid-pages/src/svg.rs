//! A picture as an SVG document.

use crate::picture::{Mark, Picture};
use grid_core::Tools;
use grid_workbench::printable;
use maud::{Markup, PreEscaped, html};

/// The side of the board, and the height of a line of text, in pixels.
const BOARD: f64 = 800.0;
const LINE: f64 = 22.0;
const FAULT_COLOUR: &str = "#90a";

/// The picture as an SVG document.
pub fn svg<P: Tools>(picture: &Picture<P>) -> String {
    let Picture { title, input, reading } = picture;
    let (rows, cols) = P::extent(input);
    let scale = BOARD / rows.max(cols) as f64;
    let is_illegal = picture.fault().is_some();
    let (board, legend) = P::svg(input, &reading.cells, is_illegal.then_some(&reading.rest));
    let colour = if is_illegal { FAULT_COLOUR } else { "#000" };
    let mut lines = vec![(title.clone(), "#000"), (reading.verdict(), colour)];
    lines.extend(legend.lines().map(|line| (line.into(), "#555")));
    let (width, top) = (BOARD + 2.0 * LINE, (lines.len() as f64 + 0.5) * LINE);
    let height = (top + scale * rows as f64 + LINE).ceil();
    let document = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ (-LINE) " 0 " (width) " " (height) } font-family="sans-serif" font-size="14" {
            rect x=(-LINE) width=(width) height=(height) fill="#fff" {}
            @for (number, (text, fill)) in (1..).zip(lines) {
                text y=(f64::from(number) * LINE) fill=(fill) { (printable(&text)) }
            }
            g transform={ "translate(0 " (top) ")" } {
                g transform={ "scale(" (scale) ")" } { (PreEscaped(board)) }
                @if let Some(mark) = &reading.mark { (ring(mark, scale)) }
            }
        }
    };
    document.into_string() + "\n"
}

/// In pixels from the board's corner.
fn ring(Mark { pos, label }: &Mark, scale: f64) -> Markup {
    let [x, y] = [pos.col(), pos.row()].map(|coordinate| (coordinate as f64 + 0.5) * scale);
    let radius = (0.6 * scale).max(14.0);
    // The label goes towards the middle of the board, where there is room.
    let anchor = if x < BOARD / 2.0 { "start" } else { "end" };
    let label_y = if y > radius + LINE { y - radius - 6.0 } else { y + radius + 16.0 };
    html! {
        circle cx=(x) cy=(y) r=(radius) fill="none" stroke="#e0f" stroke-width="4" {}
        text x=(x) y=(label_y) text-anchor=(anchor) font-weight="bold" fill=(FAULT_COLOUR)
            stroke="#fff" stroke-width="4" paint-order="stroke" { (label) }
    }
}
