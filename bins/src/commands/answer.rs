//! Looking at one case: `score`, `bound` and `vis`.

use super::{read_input, score_lines};
use crate::args::{BoundArgs, ScoreArgs, VisArgs};
use crate::console::{Status, note, print};
use anyhow::{Context, Result, bail};
use grid_core::{Draw, Problem};
use grid_workbench::{Fault, Picture, judge, read_answer};
use std::{fs, path::Path};

pub(crate) fn score<P: Problem>(args: &ScoreArgs) -> Result<Status> {
    let input = read_input::<P>(&args.input, false)?;
    match read_answer::<P>(&input, &args.output)?.and_then(|answer| judge::<P>(&input, &answer)) {
        Ok(score) => print(score_lines("Score", score).join("\n") + "\n").map(|_| Status::Done),
        Err(fault) => print("Score = 0\n").map(|_| illegal(&args.output, &fault)),
    }
}

pub(crate) fn bound<P: Problem>(args: &BoundArgs) -> Result<Status> {
    let bound = P::bound(&read_input::<P>(&args.input, false)?);
    print(score_lines("Bound", bound).join("\n") + "\n").map(|_| Status::Done)
}

pub(crate) fn vis<P: Draw>(args: &VisArgs) -> Result<Status> {
    let extension = args.out.extension().unwrap_or_default().to_ascii_lowercase();
    let render = match extension.to_str() {
        Some("html" | "htm") => Picture::<P>::html,
        Some("svg") => Picture::<P>::svg,
        _ => bail!("{}: the picture's name must end in .html or .svg", args.out.display()),
    };
    let input = read_input::<P>(&args.input, false)?;
    let answer = args.output.as_ref().map(|path| read_answer::<P>(&input, path)).transpose()?;
    let title = args.input.file_name().unwrap_or_default().to_string_lossy();
    let picture = Picture::<P>::new(&title, &input, answer);
    fs::write(&args.out, render(&picture)).with_context(|| args.out.display().to_string())?;
    Ok(args
        .output
        .as_ref()
        .zip(picture.fault())
        .map_or(Status::Done, |(path, fault)| illegal(path, fault)))
}

fn illegal(answer: &Path, fault: &Fault) -> Status {
    note(format!("illegal answer: {}: {fault}", answer.display()));
    Status::Failed
}
