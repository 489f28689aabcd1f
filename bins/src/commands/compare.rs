//! `gridlab compare`: two stored runs, case by case.

use super::{note_differences, read_records};
use crate::console::{Status, print, printable_json};
use crate::{Entry, tables};
use anyhow::Result;
use clap::Args;
use grid_workbench::Comparison;
use std::{path::PathBuf, slice};

#[derive(Args)]
pub(crate) struct CompareArgs {
    /// The run to compare against
    #[arg(value_name = "OLD_RUN_DIR")]
    old: PathBuf,
    /// The run whose wins and losses are counted
    #[arg(value_name = "NEW_RUN_DIR")]
    new: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(problems: &[Entry], args: &CompareArgs) -> Result<Status> {
    let old = read_records(slice::from_ref(&args.old))?.cases;
    let new = read_records(slice::from_ref(&args.new))?.cases;
    let comparison = Comparison::new(&old, &new)?;
    note_differences(old.iter().chain(&new));
    // Records are all that a comparison needs, so it also works for a problem that we do not know.
    let parameter =
        Entry::find(problems, &old[0].problem).map_or("parameter", |entry| entry.parameter);
    let text = match args.json {
        true => printable_json(&serde_json::to_string_pretty(&comparison)?),
        false => tables::comparison(&comparison, parameter),
    };
    print(text).map(|_| Status::Done)
}
