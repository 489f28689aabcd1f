//! `gridlab compare`: two stored runs, case by case.

use super::read_records;
use crate::console::{Status, print};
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
    let old = read_records(slice::from_ref(&args.old))?;
    let new = read_records(slice::from_ref(&args.new))?;
    let comparison = Comparison::new(&old, &new)?;
    let text = match args.json {
        true => serde_json::to_string_pretty(&comparison)? + "\n",
        false => tables::comparison(&comparison, Entry::find(problems, &old[0].problem)?.parameter),
    };
    print(text).map(|_| Status::Done)
}
