//! `gridlab report`: summing up stored runs.

use super::{note_differences, read_records, write_page};
use crate::args::page_name;
use crate::console::{Status, print, printable_json};
use crate::{Entry, tables};
use anyhow::Result;
use clap::Args;
use grid_workbench::{CaseRecord, Summary};
use std::path::PathBuf;

#[derive(Args)]
pub(crate) struct ReportArgs {
    /// Folders with records at any depth, or record files
    #[arg(required = true, value_name = "RUN_DIR")]
    runs: Vec<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also write a page with plots, a table and each case's replay
    #[arg(long, value_name = "FILE", value_parser = page_name)]
    html: Option<PathBuf>,
}

pub(crate) fn run(problems: &[Entry], args: &ReportArgs) -> Result<Status> {
    let records = read_records(&args.runs)?;
    let cases = &records.cases;
    let problem = Entry::find(problems, &cases[0].problem)?;
    note_differences(cases.iter());
    if let Some(path) = &args.html {
        let names: Vec<_> = args.runs.iter().map(|run| run.to_string_lossy()).collect();
        write_page(path, &(problem.run_page)(&names.join(", "), &records)?)?;
    }
    show(cases, &(problem.summarise)(cases), problem.parameter, args.json)
}

pub(super) fn show(
    cases: &[CaseRecord],
    summary: &Summary,
    parameter: &str,
    json: bool,
) -> Result<Status> {
    print(match json {
        true => printable_json(&format!(
            "{:#}",
            serde_json::json!({ "cases": cases, "summary": summary })
        )),
        false => tables::run(cases, summary, parameter),
    })?;
    Ok(status_of(summary))
}

pub(super) fn status_of(summary: &Summary) -> Status {
    if summary.failed == 0 { Status::Done } else { Status::Failed }
}
