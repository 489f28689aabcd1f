//! `gridlab run`: running a solver on many cases.

use super::report::show;
use crate::args::{ShapeArgs, seconds};
use crate::console::{Status, note, progress_bar};
use crate::signals;
use anyhow::{Context, Result};
use clap::{ArgGroup, Args, value_parser};
use grid_core::Generate;
use grid_workbench::{Batch, Cases, Seeds, Summary};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::{ffi::OsString, time::Duration};

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["seeds", "inputs"])))]
pub(crate) struct RunArgs {
    /// Generate the cases: a range with both ends, or a file of seeds
    #[arg(long, value_name = "A-B")]
    seeds: Option<Seeds>,
    /// Take every file in this folder as a case
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "density"])]
    inputs: Option<PathBuf>,
    #[command(flatten)]
    shape: ShapeArgs,
    /// Cases to run at once [default: the physical cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Seconds after which a case is late [default: the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// A new or empty folder for the run [default: the next of runs/PROBLEM-001, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also compute each case's gap to the bound
    #[arg(long)]
    bound: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// A solver that reads stdin and writes stdout, with its arguments [default: the built-in one]
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub(crate) fn run<P: Generate>(args: &RunArgs) -> Result<Status> {
    let cases = match &args.seeds {
        Some(seeds) => Cases::from_seeds(seeds, args.shape.shape())?,
        None => Cases::from_folder(args.inputs.as_ref().context("no cases are given")?)?,
    };
    let batch = plan_batch::<P>(args)?;

    let stop = signals::catch_termination().context("cannot catch signals")?;
    let dir = args.out.clone().unwrap_or_else(|| next_folder(P::NAME));
    let bar = progress_bar(cases.all().len() as u64, "{bar:30} {pos}/{len} cases, {eta} left");
    bar.tick();
    let records = batch.run::<P>(&cases, &dir, &stop, |_| bar.inc(1));
    bar.finish_and_clear();
    let records = records?;

    if stop.load(Ordering::Relaxed) {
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

/// The solver and its terms, with the defaults filled in.
fn plan_batch<P: Generate>(args: &RunArgs) -> Result<Batch> {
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
    Ok(batch)
}

fn next_folder(problem: &str) -> PathBuf {
    let taken = std::fs::read_dir("runs").into_iter().flatten().flatten().filter_map(|entry| {
        entry.file_name().to_str()?.strip_prefix(problem)?.strip_prefix('-')?.parse::<u32>().ok()
    });
    Path::new("runs").join(format!("{problem}-{:03}", u64::from(taken.max().unwrap_or(0)) + 1))
}
