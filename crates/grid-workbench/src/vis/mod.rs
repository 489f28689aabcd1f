//! Pictures of an input and an answer: an SVG still, or a page that plays it.

use crate::{Fault, judge};
use grid_core::{Draw, Pos, Score, text::Words};
use serde_json::json;

/// The side of a still's board, and the height of a line of its text, in pixels.
const BOARD: f64 = 800.0;
const LINE: f64 = 22.0;

/// An input, with an answer as far as it is legal.
pub struct Picture<'a, P: Draw> {
    title: String,
    input: &'a P::Input,
    cells: Vec<Pos>,
    result: Option<Result<Score, Fault>>,
    /// Where the fault is, moved onto the board if it lies outside.
    culprit: Option<Pos>,
}

impl<'a, P: Draw> Picture<'a, P> {
    /// `answer`, if there is one, is what [`read_answer`](crate::read_answer) gave.
    pub fn new(title: &str, input: &'a P::Input, answer: Option<Result<String, Fault>>) -> Self {
        let text = answer.as_ref().and_then(|answer| answer.as_deref().ok()).unwrap_or("");
        let mut words = Words::new(text);
        words.by_ref().take(P::HEADER_WORDS).for_each(drop);
        let mut cells: Vec<Pos> = std::iter::from_fn(|| words.cell(P::ORIGIN)?.ok()).collect();
        let is_readable = text.parse::<P::Output>().is_ok();
        let result = answer.map(|answer| judge::<P>(input, &answer?));

        let mut culprit = None;
        if let Some(Err(_)) = result {
            let violation = P::score(input, &cells.clone().into()).err();
            let legal = violation.as_ref().map_or(usize::MAX, |violation| violation.step);
            // Text that cannot be read is marked where the drawing stops.
            let named =
                violation.filter(|_| is_readable).and_then(|violation| P::culprit(&violation.rule));
            let (rows, cols) = P::extent(input);
            let on_board = |pos: Pos| Pos::new(pos.row().min(rows - 1), pos.col().min(cols - 1));
            culprit = named.or(cells.get(legal).or(cells.last()).copied()).map(on_board);
            cells.truncate(legal);
        }
        Picture { title: format!("{}: {title}", P::NAME), input, cells, result, culprit }
    }

    /// Why the answer is illegal, if it is.
    pub fn fault(&self) -> Option<&Fault> {
        self.result.as_ref()?.as_ref().err()
    }

    /// A still, as an SVG document.
    pub fn svg(&self) -> String {
        let (rows, cols) = P::extent(self.input);
        let scale = BOARD / rows.max(cols) as f64;
        let (mut board, legend) = P::still(self.input, &self.cells);
        if let Some(pos) = self.culprit {
            let (x, y, radius) = (pos.col(), pos.row(), (14.0 / scale).max(0.6));
            board += &format!(
                r##"<circle cx="{x}.5" cy="{y}.5" r="{radius}" fill="none" stroke="#e0f" stroke-width="{}"/>"##,
                4.0 / scale
            );
        }
        let colour = if self.fault().is_some() { "#a0a" } else { "#000" };
        let lines = [(&self.title, "#000"), (&self.verdict(), colour), (&legend, "#555")];
        let texts: String = (1..)
            .zip(lines)
            .map(|(line, (text, fill))| {
                format!(
                    r#"<text y="{}" fill="{fill}">{}</text>"#,
                    f64::from(line) * LINE,
                    escape(text)
                )
            })
            .collect();
        let (width, top) = (BOARD + 2.0 * LINE, 3.5 * LINE);
        let height = (top + scale * rows as f64 + LINE).ceil();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{LINE} 0 {width} {height}" font-family="sans-serif" font-size="14">
<rect x="-{LINE}" width="{width}" height="{height}" fill="#fff"/>{texts}
<g transform="translate(0 {top}) scale({scale})">{board}</g>
</svg>
"##
        )
    }

    /// One HTML page that plays the answer, and needs nothing else.
    pub fn html(&self) -> String {
        let (rows, cols) = P::extent(self.input);
        let data = json!({
            "title": self.title,
            "verdict": self.verdict(),
            "illegal": self.fault().is_some(),
            "culprit": self.culprit.map(|pos| [pos.row(), pos.col()]),
            "rows": rows,
            "cols": cols,
            "input": self.input.to_string(),
            "cells": self.cells.iter().map(|pos| pos.row() * cols + pos.col()).collect::<Vec<_>>(),
        });
        // Without a `<`, no text of the user's can end the script element.
        let data = data.to_string().replace('<', "\\u003c");
        let (page, viewer) = (include_str!("page.html"), include_str!("viewer.js"));
        format!(
            "{page}<script>\n\"use strict\";\nconst data = {data};\n{}{viewer}</script>\n",
            P::PLAYER
        )
    }

    fn verdict(&self) -> String {
        match &self.result {
            None => "No answer".into(),
            Some(Ok(score)) => format!("Score = {}", score.points()),
            Some(Err(fault)) => format!("Illegal at {fault}"),
        }
    }
}

/// Makes text safe inside an XML element, which may hold no control characters.
fn escape(text: &str) -> String {
    let allowed =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
