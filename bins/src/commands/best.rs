//! `gridlab best`: the best answers of several runs, as one run.

use super::{report::show, warn};
use crate::Entry;
use crate::console::{Status, note};
use anyhow::Result;
use clap::Args;
use grid_workbench::Archive;
use std::path::PathBuf;

#[derive(Args)]
pub(crate) struct BestArgs {
    /// Runs of one problem, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    runs: Vec<PathBuf>,
    /// A new or empty folder for the best answers
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(problems: &[Entry], args: &BestArgs) -> Result<Status> {
    let archive = Archive::read(&args.runs)?;
    let problem = Entry::find(problems, archive.problem())?;
    let best = (problem.gather_best)(&archive, &args.out)?;
    warn(&best.cautions);
    note(format!("The run is kept in {}", args.out.display()));
    show(&best.cases, &(problem.summarise)(&best.cases), problem.parameter, args.json)
}
