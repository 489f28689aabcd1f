//! `gridlab list`: all the runs in some folders.

use super::warn;
use crate::console::{Status, note, print, print_json};
use crate::{spreadsheet, tables};
use anyhow::Result;
use clap::Args;
use grid_workbench::{RUNS, list_runs};
use std::{collections::HashMap, path::PathBuf};

#[derive(Args)]
pub struct ListArgs {
    /// Runs, or folders that hold them
    #[arg(value_name = "RUN", default_value = RUNS)]
    dirs: Vec<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Print CSV instead of a table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: &ListArgs) -> Result<Status> {
    let (runs, warnings) = list_runs(&args.dirs)?;
    warn(&warnings);
    let mut first_inputs = HashMap::new();
    let have_unlike_inputs = runs.iter().any(|run| {
        *first_inputs.entry(&run.problem).or_insert(&run.inputs_sha256) != &run.inputs_sha256
    });
    if have_unlike_inputs {
        note(
            "note: the runs cover different inputs; compare means only where the inputs' hash is the same",
        );
    }
    match args.json {
        true => print_json(serde_json::to_string_pretty(&runs))?,
        false if args.csv => print(spreadsheet::runs(&runs)?)?,
        false => print(tables::runs(&runs, have_unlike_inputs))?,
    };
    Ok(Status::Done)
}
