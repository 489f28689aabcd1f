//! `gridlab run`: running a solver on many cases.

use super::report::{show, status_of};
use crate::console::{Status, note, print_json, progress_bar};
use crate::flags::{ShapeArgs, seconds};
use crate::signals;
use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, value_parser};
use grid_core::Tools;
use grid_workbench::{Answers, Batch, Bounds, CaseRecord, Cases, Run, Seeds, Shard, Solver};
use std::path::PathBuf;
use std::sync::{OnceLock, atomic::Ordering};
use std::{ffi::OsString, fmt::Display, fs, thread, time::Duration};

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["seeds", "inputs"])))]
pub struct RunArgs {
    /// Generate the inputs of these seeds: a range such as 0-99, a list such as 3,7,10-19, or a file of seeds
    #[arg(long, value_name = "SEEDS")]
    seeds: Option<Seeds>,
    /// Use this input file, or every input in this folder; more paths may follow
    #[arg(long, value_name = "PATH", conflicts_with_all = ["size", "density"])]
    inputs: Vec<PathBuf>,
    // If `--inputs` took several values itself, it would swallow a problem that is named after it.
    #[arg(value_name = "PATH", hide = true, conflicts_with = "seeds")]
    more_inputs: Vec<PathBuf>,
    /// Score the answers in this folder instead of running a solver; a.out or a.txt answers the input a.in
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "effort", "resume", "time_limit", "memory_limit"])]
    answers: Option<PathBuf>,
    #[command(flatten)]
    shape: ShapeArgs,
    /// Take only the Kth case and every Nth after it; K counts from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The number of cases to run at once [default: the physical cores]
    #[arg(long, short, value_name = "N", overrides_with = "jobs", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Seconds after which a case is late; solvers find it in GRIDLAB_TIME_LIMIT [default: the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give the built-in solver this much work instead of time; 1000 is roughly a second
    #[arg(long, value_name = "N")]
    effort: Option<u64>,
    /// The memory above which a case fails; the stack may also grow to this size
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u64).range(1..=1 << 24))]
    memory_limit: u64,
    /// A new or empty folder for the run [default: the next of runs/PROBLEM-001, ...]
    #[arg(long, value_name = "RUN")]
    out: Option<PathBuf>,
    /// Run only the cases that --out has not finished, or all if it is new
    #[arg(long, requires = "out")]
    resume: bool,
    /// A file that your command names and your solver writes; any other that changes stops the run
    #[arg(long, value_name = "FILE", conflicts_with = "answers")]
    writes: Vec<PathBuf>,
    /// Any text to keep with the run, for `gridlab list`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Add each case's bound and gap
    #[arg(long)]
    bound: bool,
    /// Like --bound, and keep each bound's certificate in the run's proofs/, for `report --verify`
    #[arg(long)]
    certificates: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Print only a line of JSON for each case, as it ends
    #[arg(long, conflicts_with = "json")]
    jsonl: bool,
    /// The command of your solver, which reads stdin and writes stdout; flags alone go to the built-in solver
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub fn run<P: Tools>(args: &RunArgs) -> Result<Status> {
    signals::keep_exit_statuses();
    let (mut cases, mut skipped) = match &args.seeds {
        Some(seeds) => (Cases::from_seeds(seeds, args.shape.shape())?, Vec::new()),
        None => Cases::from_paths(&[&args.inputs[..], &args.more_inputs].concat())?,
    };
    let solver = match &args.answers {
        Some(dir) => {
            let answers = Answers::pair(dir, &cases)?;
            note_first(
                "skipped, as it answers no input:",
                answers.strays.iter().map(|path| path.display()),
            );
            skipped.retain(|path| path.is_dir() && path != dir);
            Solver::Answers(answers)
        }
        None => Solver::Command(command::<P>(args)?),
    };
    for (text, are_folders) in
        [("skipped, as it is an answer:", false), ("skipped, as it is a folder:", true)]
    {
        let paths = skipped.iter().filter(|path| path.is_dir() == are_folders);
        note_first(text, paths.map(|path| path.display()));
    }
    if let Some(shard) = args.shard {
        let Some(share) = cases.shard(shard) else {
            note("note: there are more shards than cases, and this one has none");
            return Ok(Status::Done);
        };
        cases = share;
    }
    carry_out::<P>(args, &plan_batch::<P>(args, solver), &cases)
}

fn carry_out<P: Tools>(args: &RunArgs, batch: &Batch, cases: &Cases) -> Result<Status> {
    let stop = signals::stop_flag();
    let Some(run) = Run::open::<P>(batch, cases, args.out.clone(), &stop)? else {
        note("interrupted before the first case");
        return Ok(Status::Interrupted);
    };
    let (dir, planned, earlier) =
        (run.dir().display().to_string(), cases.all.len(), run.earlier.len());
    let repeats = run.repeated_inputs().into_iter();
    note_first(
        "counted again, though an earlier case has the same input:",
        repeats.map(|[name, earlier]| format!("{name} (like {earlier})")),
    );
    note_first("run again, as the stored answer is lost or changed:", run.lost.iter());
    if earlier > 0 {
        note(format!("resuming: {earlier} of {planned} cases are finished"));
    }
    let bar = progress_bar(planned as u64, "{bar:30} {pos}/{len} cases, {eta} left")
        .with_position(earlier as u64);
    bar.reset_eta();
    bar.tick();
    // What printing gave, once stdout has closed or failed.
    let lost_stdout = OnceLock::new();
    let records = run.finish::<P>(|case| {
        bar.inc(1);
        if args.jsonl {
            let printed = bar.suspend(|| print_json(serde_json::to_string(case)));
            if !matches!(printed, Ok(true)) && lost_stdout.set(printed).is_ok() {
                stop.store(true, Ordering::Relaxed);
            }
        }
    });
    bar.finish_and_clear();
    let records = records?;

    if let Some(printed) = lost_stdout.into_inner() {
        return printed.map(|_| Status::Done);
    }
    warn_of(&records);
    if stop.load(Ordering::Relaxed) {
        note(format!("interrupted: {} finished cases are kept in {dir}", records.len()));
        return Ok(Status::Interrupted);
    }
    note(format!("The run is kept in {dir}"));
    if args.jsonl { Ok(status_of(&records)) } else { show::<P>(&records, &[], args.json) }
}

/// The user's command, or else the built-in solver with the user's flags.
fn command<P: Tools>(args: &RunArgs) -> Result<Vec<OsString>> {
    let starts_with = |word: &OsString, start: &str| word.to_string_lossy().starts_with(start);
    if args.command.first().is_some_and(|program| !starts_with(program, "-")) {
        ensure!(
            args.effort.is_none(),
            "--effort is for the built-in solver; put your own solver's flags after its name"
        );
        return Ok(args.command.clone());
    }
    // It runs through this very binary, which may be the only one installed.
    let gridlab = std::env::current_exe().context("cannot find gridlab itself")?;
    let mut command = vec![gridlab.into(), "solve".into(), P::NAME.into()];
    let has_budget = args
        .command
        .iter()
        .any(|flag| starts_with(flag, "--effort") || starts_with(flag, "--time-limit"));
    if let Some(effort) = args.effort {
        command.extend(["--effort".into(), effort.to_string().into()]);
    } else if !has_budget {
        let seconds = args.time_limit.unwrap_or(P::TIME_LIMIT).as_secs_f64();
        command.extend(["--time-limit".into(), seconds.to_string().into()]);
    }
    Ok([&command[..], &args.command].concat())
}

/// The solver and its terms, with the defaults filled in.
fn plan_batch<P: Tools>(args: &RunArgs, solver: Solver) -> Batch {
    // A container or a cluster's scheduler may allow fewer cores than the machine has.
    let cores =
        num_cpus::get_physical().min(thread::available_parallelism().map_or(1, usize::from));
    let jobs = args.jobs.map_or(cores, usize::from);
    if jobs > cores && args.answers.is_none() {
        note(format!(
            "warning: {jobs} jobs on {cores} physical cores will lower timed solvers' scores"
        ));
    }
    Batch {
        trusts_proofs: matches!(&solver, Solver::Command(command) if is_our_solver::<P>(command)),
        solver,
        writes: args.writes.clone(),
        time_limit: args.time_limit.unwrap_or(P::TIME_LIMIT),
        jobs,
        bounds: match (args.certificates, args.bound) {
            (true, _) => Bounds::Certified,
            (false, true) => Bounds::Plain,
            (false, false) => Bounds::None,
        },
        memory_limit_mib: args.memory_limit,
        resumes: args.resume,
        note: args.note.clone(),
    }
}

/// Whether `command` is this very binary, solving `P` for the input on its stdin.
fn is_our_solver<P: Tools>(command: &[OsString]) -> bool {
    let Some((program, arguments)) = command.split_first() else { return false };
    let theirs = which::which(program).ok().and_then(|path| fs::canonicalize(path).ok());
    let ours = std::env::current_exe().and_then(fs::canonicalize).ok();
    ours.is_some() && theirs == ours && super::solve::solves_stdin(arguments, P::NAME)
}

/// A solver that gets a warning mostly does so on every case, so it is printed once.
fn warn_of(records: &[CaseRecord]) {
    let mut warned = records.iter().filter_map(|case| Some((&case.case, case.warning.as_ref()?)));
    if let Some((case, warning)) = warned.next() {
        note(format!("warning: {case}{}: {warning}", and_others(warned.count())));
    }
}

/// Prints `text` with the first of `items` and a count of the others, if there are any.
fn note_first(text: &str, mut items: impl Iterator<Item = impl Display>) {
    if let Some(first) = items.next() {
        note(format!("note: {text} {first}{}", and_others(items.count())));
    }
}

fn and_others(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" and {count} more") }
}
