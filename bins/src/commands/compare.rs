//! `gridlab compare`: two stored runs, case by case.

use super::{note_differences, read_records, write_page};
use crate::args::page_name;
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
    /// Also write a page with plots, a table and each case's two answers side by side
    #[arg(long, value_name = "FILE", value_parser = page_name)]
    html: Option<PathBuf>,
}

pub(crate) fn run(problems: &[Entry], args: &CompareArgs) -> Result<Status> {
    let old = read_records(slice::from_ref(&args.old))?;
    let new = read_records(slice::from_ref(&args.new))?;
    let comparison = Comparison::new(&old.cases, &new.cases)?;
    note_differences(old.cases.iter().chain(&new.cases));
    let problem = || Entry::find(problems, &old.cases[0].problem);
    if let Some(path) = &args.html {
        let [old_name, new_name] = [&args.old, &args.new].map(|run| run.to_string_lossy());
        write_page(path, &(problem()?.comparison_page)([(&old_name, &old), (&new_name, &new)])?)?;
    }
    // Records are all that a comparison needs, so it also works for a problem that we do not know.
    let parameter = problem().map_or("parameter", |problem| problem.parameter);
    let text = match args.json {
        true => printable_json(&serde_json::to_string_pretty(&comparison)?),
        false => tables::comparison(&comparison, parameter),
    };
    print(text).map(|_| Status::Done)
}
