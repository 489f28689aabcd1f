//! One case as a page stores it. In `web/script`, `types.js` describes it and `unpack.js` reads it.

use crate::{
    document::document,
    picture::{Outcome, Picture},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use grid_core::{Pos, Tools};
use grid_workbench::printable;
use serde_json::json;

/// A byte below this is the direction of a step to a neighbour. This one is followed by a cell's index.
const JUMP: u8 = 4;
/// From 0 to 10. A higher level makes a smaller page, and takes longer to write it.
const DEFLATE_LEVEL: u8 = 4;

/// One HTML page that plays the picture's answer, and needs nothing else.
pub fn case_page<P: Tools>(picture: &Picture<P>) -> String {
    let body = maud::html! { div.stage { p { "Loading. The page needs JavaScript." } } };
    let start = include_str!("../web/script/case_page.js");
    document(&picture.title, body, &[vec![pack(picture, None, "")]], P::PLAYER, &[start])
}

/// The replay as JSON. `failure` says why its case failed, if the picture does not, and `stderr` is what
/// is shown of the solver's, in printable form.
pub(crate) fn pack<P: Tools>(picture: &Picture<P>, failure: Option<&str>, stderr: &str) -> String {
    let Picture { title, input, reading } = picture;
    let (rows, cols) = P::extent(input);
    let index = |pos: &Pos| (pos.row() * cols + pos.col()) as u32;
    let explanation = match reading.outcome {
        Outcome::Legal(_) => P::explain(input, &reading.cells.clone().into()).ok(),
        _ => None,
    };
    let chart = explanation.map(|explanation| P::chart(input, &explanation));
    let mut chart = chart.filter(|chart| !chart.bars.is_empty());
    // More digits would only make the page larger.
    let heights =
        chart.iter_mut().flat_map(|chart| &mut chart.bars).flat_map(|bar| &mut bar.values);
    heights.for_each(|height| *height = (*height * 1e4).round() / 1e4);
    let details = json!({
        "input": input.to_string(),
        "stepCount": reading.cells.len(),
        "rest": Vec::from_iter(reading.rest.iter().map(index)),
        "lineRuns": line_runs(&reading.lines),
        "chart": chart,
        "stderr": stderr,
    });
    let verdict = match (failure, &reading.outcome) {
        (None, _) => reading.verdict(),
        (Some(failure), Outcome::NoAnswer) => failure.into(),
        (Some(failure), Outcome::Legal(_)) => {
            format!("{failure}. The answer is legal, but scores 0")
        }
        (Some(failure), _) => format!("{failure}. {}", reading.verdict()),
    };
    let replay = json!({
        "title": printable(title),
        "verdict": printable(&verdict),
        "rows": rows,
        "cols": cols,
        "origin": P::ORIGIN,
        "isAnswered": !matches!(reading.outcome, Outcome::NoAnswer),
        "isLegal": matches!(reading.outcome, Outcome::Legal(_)),
        "isFailed": failure.is_some() || picture.fault().is_some(),
        "faultLine": picture.fault().map(|fault| fault.line),
        "ringed": reading.mark.as_ref().map(|mark| [mark.pos.row(), mark.pos.col()]),
        "ringLabel": reading.mark.as_ref().map_or("", |mark| &mark.label),
        "details": deflate(details.to_string().as_bytes()),
        "steps": deflate(&code_steps(&reading.cells, index)),
    });
    replay.to_string()
}

fn deflate(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, DEFLATE_LEVEL))
}

fn code_steps(cells: &[Pos], index: impl Fn(&Pos) -> u32) -> Vec<u8> {
    let (mut codes, mut previous) = (Vec::with_capacity(cells.len()), None::<Pos>);
    for pos in cells {
        match previous.replace(*pos).and_then(|previous| previous.direction_to(*pos)) {
            Some(dir) => codes.push(dir as u8),
            None => codes.extend([JUMP].into_iter().chain(index(pos).to_be_bytes())),
        }
    }
    codes
}

/// Pairs of a count and a distance: so many steps, each so many lines after the one before.
fn line_runs(lines: &[u32]) -> Vec<[u32; 2]> {
    let (mut runs, mut previous) = (Vec::<[u32; 2]>::new(), 0);
    for &line in lines {
        let distance = line - std::mem::replace(&mut previous, line);
        match runs.last_mut() {
            Some([count, same]) if *same == distance => *count += 1,
            _ => runs.push([1, distance]),
        }
    }
    runs
}
