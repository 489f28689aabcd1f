//! `gridlab score`: judging one answer.

use super::{judgement_fields, read_answer, read_input, report_illegal, score_lines};
use crate::console::{Status, print, print_json};
use anyhow::Result;
use clap::Args;
use grid_core::{Problem, Score};
use grid_workbench::judge;
use std::path::PathBuf;

#[derive(Args)]
pub struct ScoreArgs {
    /// The input file
    input: PathBuf,
    /// The answer file, or - for stdin
    answer: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run<P: Problem>(args: &ScoreArgs) -> Result<Status> {
    let input = read_input::<P>(&args.input)?;
    let judged =
        read_answer::<P>(&input, &args.answer)?.and_then(|answer| judge::<P>(&input, &answer));
    let score = *judged.as_ref().unwrap_or(&Score::Points(0));
    match args.json {
        true => print_json(serde_json::to_string(&judgement_fields(&judged)))?,
        false => print(score_lines("Score", score).join("\n") + "\n")?,
    };
    Ok(judged.map_or_else(|fault| report_illegal(&args.answer, &fault), |_| Status::Done))
}
