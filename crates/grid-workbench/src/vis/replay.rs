//! One case as a page stores it. `script/types.js` describes the fields, and `script/unpack.js` reads them.

use super::Picture;
use crate::printable;
use base64::{Engine, prelude::BASE64_STANDARD};
use grid_core::{Bar, Chart, Draw, Pos};
use serde_json::{Value, json};

/// A byte below this is the direction of a step to a neighbour. This one is followed by a cell's index.
const JUMP: u8 = 4;
/// From 0 to 10. A higher level makes a smaller page, and takes longer to write it.
const DEFLATE_LEVEL: u8 = 4;

/// The replay as JSON. `remark` says more of the verdict, and `stderr` is the end of the solver's.
pub(super) fn pack<P: Draw>(picture: &Picture<P>, remark: Option<&str>, stderr: &str) -> String {
    let Picture { title, input, reading } = picture;
    let (rows, cols) = P::extent(input);
    let index = |pos: &Pos| (pos.row() * cols + pos.col()) as u32;
    let is_legal = matches!(reading.result, Some(Ok(_)));
    let chart = is_legal.then(|| P::chart(input, &reading.cells.clone().into())).flatten();
    let details = json!({
        "input": input.to_string(),
        "stepCount": reading.cells.len(),
        "rest": Vec::from_iter(reading.rest.iter().map(index)),
        "lineRuns": line_runs(&reading.lines),
        "chart": chart.map(|chart| chart_json(chart, index)),
        "stderr": Vec::from_iter(stderr.lines().map(printable)).join("\n"),
    });
    let verdict = remark.into_iter().chain([&*reading.verdict()]).collect::<Vec<_>>().join(". ");
    let replay = json!({
        "title": printable(title),
        "verdict": printable(&verdict),
        "rows": rows,
        "cols": cols,
        "origin": P::ORIGIN,
        "isAnswered": reading.result.is_some(),
        "faultLine": reading.fault().map(|fault| fault.line),
        "culprit": reading.mark.as_ref().map(|mark| [mark.pos.row(), mark.pos.col()]),
        "culpritLabel": reading.mark.as_ref().map_or("", |mark| &mark.label),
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

fn chart_json(chart: Chart, index: impl Fn(&Pos) -> u32) -> Value {
    // More digits would only make the page larger.
    let rounded = |value: &f64| (value * 1e4).round() / 1e4;
    let bar = |bar: &Bar| {
        let values = Vec::from_iter(bar.values.iter().map(rounded));
        json!({ "x": bar.x, "values": values, "steps": bar.steps, "cell": index(&bar.cell) })
    };
    json!({
        "title": chart.title,
        "xLabel": chart.x_label,
        "yLabel": chart.y_label,
        "range": chart.range,
        "barWidth": chart.bar_width,
        "isLogarithmic": chart.is_logarithmic,
        "isOverSteps": chart.is_over_steps,
        "series": chart.series,
        "destination": chart.destination,
        "bars": Vec::from_iter(chart.bars.iter().map(bar)),
    })
}
