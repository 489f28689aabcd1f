//! `gridlab vis`: drawing one case.

use super::{read_answer, read_input, report_illegal};
use crate::console::Status;
use anyhow::{Context, Result, bail};
use clap::Args;
use grid_core::Draw;
use grid_workbench::Picture;
use std::{fs, path::PathBuf};

#[derive(Args)]
pub(crate) struct VisArgs {
    /// The input file
    input: PathBuf,
    /// The answer file
    output: Option<PathBuf>,
    /// The picture to write: FILE.html to play it, FILE.svg for a still
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

pub(crate) fn run<P: Draw>(args: &VisArgs) -> Result<Status> {
    let extension = args.out.extension().unwrap_or_default().to_ascii_lowercase();
    let render = match extension.to_str() {
        Some("html" | "htm") => Picture::<P>::html,
        Some("svg") => Picture::<P>::svg,
        _ => bail!("{}: the picture's name must end in .html or .svg", args.out.display()),
    };
    let input = read_input::<P>(&args.input)?;
    let answer = args.output.as_ref().map(|path| read_answer::<P>(&input, path)).transpose()?;
    let title = args.input.file_name().unwrap_or_default().to_string_lossy();
    let picture = Picture::<P>::new(&title, &input, answer);
    fs::write(&args.out, render(&picture)).with_context(|| args.out.display().to_string())?;
    match (&args.output, picture.fault()) {
        (Some(path), Some(fault)) => Ok(report_illegal(path, fault)),
        _ => Ok(Status::Done),
    }
}
