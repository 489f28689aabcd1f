//! `gridlab explain`: where one answer's points go.

use super::{Standing, bound, read_answer, read_input, report_illegal};
use crate::console::{Status, note, print, stream_json};
use anyhow::{Context, Result};
use clap::Args;
use grid_core::{Grid, Tools};
use grid_workbench::{judge, readable_cells, unfinished_cells};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Args)]
pub struct ExplainArgs {
    /// The input file
    input: PathBuf,
    /// The answer file, or - for stdin
    answer: PathBuf,
    /// Print each cell's probability, height or route length after this many steps; a step is one cell of the answer
    #[arg(long, value_name = "STEPS")]
    after: Option<usize>,
    /// Print JSON, with every turn or move
    #[arg(long)]
    json: bool,
}

/// An explanation as JSON. Only a finished answer has a gap.
#[derive(Serialize)]
struct WithGap<E> {
    bound: Option<i64>,
    gap: Option<i64>,
    #[serde(flatten)]
    explanation: E,
}

pub fn run<P: Tools<Explanation: Serialize>>(args: &ExplainArgs) -> Result<Status> {
    let input = read_input::<P>(&args.input)?;
    let read =
        read_answer::<P>(&input, &args.answer)?.and_then(|text| match judge::<P>(&input, &text) {
            Ok(score) => Ok((readable_cells::<P>(&text).0, Some((text, score)))),
            Err(fault) => {
                let cells = unfinished_cells::<P>(&input, &text).ok_or(fault.clone())?;
                note(format!("note: the answer is unfinished, and would score 0: {fault}"));
                Ok((cells, None))
            }
        });
    let (cells, finished) = match read {
        Ok(read) => read,
        Err(fault) => return Ok(report_illegal(&args.answer, &fault)),
    };
    let explanation = P::explain(&input, &cells.into()).expect("the cells break no rule");
    let bound_and_standing = || {
        let beside_bound = |(answer, score): &(String, _)| {
            let bound = bound::compute::<P>(&input);
            Standing::new::<P>(&input, answer, *score, bound)
                .map(|standing| (bound.points(), standing))
        };
        finished.as_ref().map(beside_bound).transpose()
    };
    if let Some(steps) = args.after {
        let board = P::board_after(&explanation, steps);
        print_board(
            &board.with_context(|| format!("the answer has fewer than {steps} steps"))?,
            args.json,
        )?;
    } else if args.json {
        let (bound, standing) = bound_and_standing()?.unzip();
        stream_json(&WithGap { bound, gap: standing.map(|standing| standing.gap), explanation })?;
    } else if print(explanation)? {
        // The bound can take seconds, so the tables do not wait for it.
        if let Some((bound, Standing { gap, is_proven })) = bound_and_standing()? {
            let meaning = match is_proven {
                true => "as the answer is proven optimal",
                false => "the most that another answer could gain",
            };
            print(format!("\nBound: {bound}\nGap:   {gap} points, {meaning}\n"))?;
        }
    }
    Ok(Status::Done)
}

fn print_board(board: &Grid<f64>, json: bool) -> Result<bool> {
    let rows: Vec<&[f64]> = board.cells().chunks(board.cols()).collect();
    if json {
        return stream_json(&rows);
    }
    let decimals = if board.cells().iter().all(|value| value.fract() == 0.0) { 0 } else { 6 };
    let line = |row: &[f64]| {
        let values: Vec<String> = row.iter().map(|value| format!("{value:.decimals$}")).collect();
        values.join(" ") + "\n"
    };
    print(rows.into_iter().map(line).collect::<String>())
}
