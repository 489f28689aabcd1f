//! `gridlab report`: summing up stored runs.

use super::{note_all, write_page};
use crate::console::{Status, print, print_json, progress_bar};
use crate::flags::page_name;
use crate::{spreadsheet, tables};
use anyhow::Result;
use clap::Args;
use grid_core::Tools;
use grid_pages::{REPLAY_BYTES, run_page};
use grid_workbench::{CaseRecord, Finding, Records, Summary, differences};
use serde_json::{json, to_string_pretty};
use std::path::PathBuf;

#[derive(Args)]
pub struct ReportArgs {
    /// Runs, folders that hold them, or record files
    #[arg(required = true, value_name = "RUN")]
    pub runs: Vec<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Print CSV instead of a table, with a row for each case; the runs may be of different problems
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write a page with plots, a table and each case's replay
    #[arg(long, value_name = "FILE", value_parser = page_name)]
    html: Option<PathBuf>,
    /// Score each answer and check each certificate again; the exit status is 1 if a record is wrong or a file is lost
    #[arg(long, conflicts_with = "html")]
    verify: bool,
}

impl ReportArgs {
    /// Whether nothing is asked for that sums the cases up, or needs their problem.
    pub fn is_only_csv(&self) -> bool {
        self.csv && !self.verify && self.html.is_none()
    }
}

pub fn print_csv(records: &Records) -> Result<Status> {
    print(spreadsheet::cases(records)?).map(|_| status_of(&records.cases))
}

pub fn run<P: Tools>(args: &ReportArgs, records: &Records) -> Result<Status> {
    note_all(&differences(&records.cases));
    if args.verify {
        return verify::<P>(args, records);
    }
    if let Some(path) = &args.html {
        let names: Vec<_> = args.runs.iter().map(|run| run.to_string_lossy()).collect();
        write_page(path, &args.runs, &run_page::<P>(&names.join(", "), records, REPLAY_BYTES))?;
    }
    if args.csv {
        return print_csv(records);
    }
    show::<P>(&records.cases, &records.run_names(), args.json)
}

fn verify<P: Tools>(args: &ReportArgs, records: &Records) -> Result<Status> {
    let bar = progress_bar(records.cases.len() as u64, "{bar:30} {pos}/{len} cases, {eta} left");
    let checks = records.check::<P>(|| bar.inc(1));
    bar.finish_and_clear();
    if args.json {
        let summary = Summary::new::<P>(&records.cases);
        print_json(to_string_pretty(
            &json!({ "cases": records.cases, "summary": summary, "checks": checks }),
        ))?;
    } else if args.csv {
        print(spreadsheet::checks(&checks)?)?;
    } else {
        print(tables::checks(&checks, &records.run_names()))?;
    }
    let are_all_right = checks.iter().all(|check| check.finding == Finding::Ok);
    Ok(if are_all_right { Status::Done } else { Status::Failed })
}

/// `runs` has the run of each case, or is empty if the table need not name them.
pub(super) fn show<P: Tools>(cases: &[CaseRecord], runs: &[String], json: bool) -> Result<Status> {
    let summary = Summary::new::<P>(cases);
    match json {
        true => print_json(to_string_pretty(&json!({ "cases": cases, "summary": summary })))?,
        false => print(tables::run(cases, runs, &summary, P::PARAMETER))?,
    };
    Ok(status_of(cases))
}

pub(super) fn status_of(cases: &[CaseRecord]) -> Status {
    let is_good = |case: &CaseRecord| case.is_ok() && case.refutation().is_none();
    if cases.iter().all(is_good) { Status::Done } else { Status::Failed }
}
