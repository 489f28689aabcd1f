//! Many cases: `run`, `report` and `compare`.

use crate::args::RunArgs;
use crate::console::{Status, note, print, progress_bar};
use crate::{Entry, tables};
use anyhow::{Context, Result};
use grid_core::Generate;
use grid_workbench::{Batch, CaseRecord, Cases, Comparison, Records, Summary};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) fn run<P: Generate>(args: &RunArgs) -> Result<Status> {
    let cases = match &args.seeds {
        Some(seeds) => Cases::from_seeds(seeds, args.shape.shape())?,
        None => Cases::from_folder(args.inputs.as_ref().context("no cases are given")?)?,
    };
    let mut batch = Batch::new(args.command.clone(), args.time_limit.unwrap_or(P::TIME_LIMIT));
    if batch.command.is_empty() {
        // Through this very binary, which may be the only one installed.
        let limit = batch.time_limit.as_secs_f64().to_string();
        batch.command = vec![std::env::current_exe().context("cannot find gridlab itself")?.into()];
        batch.command.extend(["solve", P::NAME, "--time-limit", &limit].map(Into::into));
    }
    // A container or a cluster's scheduler may allow fewer cores than the machine has.
    let cores = num_cpus::get_physical().min(num_cpus::get());
    batch.jobs = args.jobs.map_or(cores, usize::from);
    batch.with_bounds = args.bound;
    if batch.jobs > cores {
        note(format!(
            "warning: {} jobs on {cores} physical cores will lower timed solvers' scores",
            batch.jobs
        ));
    }

    static STOP: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
    let dir = args.out.clone().unwrap_or_else(|| next_folder(P::NAME));
    let bar = progress_bar(cases.all().len() as u64, "{bar:30} {pos}/{len} cases, {eta} left");
    bar.tick();
    let records = batch.run::<P>(&cases, &dir, &STOP, |_| bar.inc(1));
    bar.finish_and_clear();
    let records = records?;

    if STOP.load(Ordering::Relaxed) {
        note(format!(
            "interrupted: {} finished cases are kept in {}",
            records.len(),
            dir.display()
        ));
        return Ok(Status::Interrupted);
    }
    note(format!("The run is kept in {}", dir.display()));
    show(&records, &Summary::new::<P>(&records), P::PARAMETER, args.json)
}

pub(crate) fn report(problems: &[Entry], runs: &[PathBuf], json: bool) -> Result<Status> {
    let cases = read(runs)?;
    let problem = Entry::find(problems, &cases[0].problem)?;
    show(&cases, &(problem.summarise)(&cases), problem.parameter, json)
}

pub(crate) fn compare(problems: &[Entry], old: &Path, new: &Path, json: bool) -> Result<Status> {
    let (old, new) = (read(&[old.into()])?, read(&[new.into()])?);
    let comparison = Comparison::new(&old, &new)?;
    let text = match json {
        true => serde_json::to_string_pretty(&comparison)? + "\n",
        false => tables::comparison(&comparison, Entry::find(problems, &old[0].problem)?.parameter),
    };
    print(text).map(|_| Status::Done)
}

fn next_folder(problem: &str) -> PathBuf {
    let taken = std::fs::read_dir("runs").into_iter().flatten().flatten().filter_map(|entry| {
        entry.file_name().to_str()?.strip_prefix(problem)?.strip_prefix('-')?.parse::<u32>().ok()
    });
    Path::new("runs").join(format!("{problem}-{:03}", u64::from(taken.max().unwrap_or(0)) + 1))
}

fn read(runs: &[PathBuf]) -> Result<Vec<CaseRecord>> {
    let records = Records::read(runs)?;
    records.cautions.iter().for_each(|caution| note(format!("warning: {caution}")));
    Ok(records.cases)
}

fn show(cases: &[CaseRecord], summary: &Summary, parameter: &str, json: bool) -> Result<Status> {
    print(match json {
        true => format!("{:#}\n", serde_json::json!({ "cases": cases, "summary": summary })),
        false => tables::run(cases, summary, parameter),
    })?;
    Ok(if summary.failed == 0 { Status::Done } else { Status::Failed })
}
