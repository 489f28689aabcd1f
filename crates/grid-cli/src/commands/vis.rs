//! `gridlab vis`: drawing one case.

use super::{prompt_for, read_input, report_illegal};
use crate::console::Status;
use anyhow::{Result, bail};
use clap::Args;
use grid_core::Tools;
use grid_pages::{Picture, case_page, svg};
use grid_workbench::{check_writable, read_answer_bytes, write_whole};
use std::path::PathBuf;

#[derive(Args)]
pub struct VisArgs {
    /// The input file
    input: PathBuf,
    /// The answer file
    answer: Option<PathBuf>,
    /// The file to write: FILE.html for a page that replays the answer, or FILE.svg for a picture
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run<P: Tools>(args: &VisArgs) -> Result<Status> {
    let extension = args.out.extension().unwrap_or_default().to_ascii_lowercase();
    let render = match extension.to_str() {
        Some("html" | "htm") => case_page::<P>,
        Some("svg") => svg::<P>,
        _ => bail!("{}: the file's name must end in .html or .svg", args.out.display()),
    };
    check_writable(&args.out, &[&args.input, args.answer.as_ref().unwrap_or(&args.input)])?;
    let input = read_input::<P>(&args.input)?;
    let path = args.answer.as_ref().inspect(|path| prompt_for("answer", path));
    let answer = path.map(|path| read_answer_bytes::<P>(&input, path)).transpose()?;
    let title = args.input.file_name().unwrap_or_default().to_string_lossy();
    let picture = Picture::<P>::new(&title, &input, answer.as_deref());
    write_whole(&args.out, render(&picture))?;
    match (&args.answer, picture.fault()) {
        (Some(path), Some(fault)) => Ok(report_illegal(path, fault)),
        _ => Ok(Status::Done),
    }
}
