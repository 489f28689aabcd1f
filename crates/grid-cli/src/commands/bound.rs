//! `gridlab bound`: the best score that one input allows.

use super::{is_stdin, read_input, score_fields, score_lines};
use crate::console::{Status, note, print, print_json, progress_bar};
use anyhow::{Result, ensure};
use clap::Args;
use grid_core::{Score, Tools};
use grid_workbench::{Certified, check_writable};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct BoundArgs {
    /// The input file, or - for stdin
    input: PathBuf,
    /// Also write a certificate of the bound to this file, for `gridlab verify` to check
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run<P: Tools>(args: &BoundArgs) -> Result<Status> {
    let input = read_input::<P>(&args.input)?;
    let bound = match &args.certificate {
        Some(path) if P::NEEDS_CERTIFICATE => certify::<P>(&input, path, &args.input)?,
        Some(_) => {
            note(format!("note: {} needs no certificate, so none is written", P::NAME));
            compute::<P>(&input)
        }
        None => compute::<P>(&input),
    };
    match args.json {
        true => print_json(serde_json::to_string(&score_fields("bound", bound)))?,
        false => print(score_lines("Bound", bound).join("\n") + "\n")?,
    };
    Ok(Status::Done)
}

/// The bound, with its progress on a terminal.
pub fn compute<P: Tools>(input: &P::Input) -> Score {
    with_progress(|on_progress| P::bound(input, on_progress))
}

/// The bound, after its certificate has been checked and written to `path`.
fn certify<P: Tools>(input: &P::Input, path: &Path, input_path: &Path) -> Result<Score> {
    ensure!(!is_stdin(path), "the certificate needs a file, as the bound goes to stdout");
    check_writable(path, &[input_path])?;
    let certified = with_progress(|on_progress| Certified::new::<P>(input, on_progress))?;
    certified.write(path)?;
    let Certified { bound, checked_bound, rests_on, .. } = certified;
    if checked_bound != bound {
        note(format!("note: no certificate covers this bound, which rests on {rests_on}"));
        note(format!("note: {} proves only Bound = {}", path.display(), checked_bound.points()));
    }
    Ok(bound)
}

fn with_progress<T>(work: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
    let bar = progress_bar(100, "{bar:30} {percent:>3}%");
    let result = work(&|done| bar.set_position((100.0 * done) as u64));
    bar.finish_and_clear();
    result
}
