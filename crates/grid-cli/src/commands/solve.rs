//! `gridlab solve` and the solvers' own binaries: solving one case.

use super::{Standing, is_stdin, prompt_for, report_illegal, score_lines, warn_about};
use crate::console::{Status, note, print, progress_bar};
use crate::flags::{For, OutArgs, seconds};
use crate::{signals, trace::Trace};
use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, Command, FromArgMatches, value_parser};
use grid_core::{Options, Problem, Score, Solution, Violation};
use grid_workbench::{TIME_LIMIT_VARIABLE, TOO_SHORT, check_writable, gap, judge_with};
use grid_workbench::{read_answer, read_input, write_whole};
use indicatif::ProgressBar;
use std::path::{Path, PathBuf, absolute};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{ffi::OsString, fmt::Display};

/// Held back for starting and ending the process on a busy machine.
const PROCESS_MARGIN: Duration = Duration::from_millis(30);
/// Held back per cell of the answer, for printing it on a shared core.
const NANOS_PER_CELL: u64 = 50;

#[derive(Args)]
pub struct SolveArgs {
    /// The input file [default: stdin]
    #[arg(default_value = "-", hide_default_value = true)]
    input: PathBuf,
    #[command(flatten)]
    out: OutArgs,
    /// Continue from this legal answer, and never print a worse one
    #[arg(long, value_name = "ANSWER")]
    start: Option<PathBuf>,
    /// Wall-clock seconds from the input's arrival to the end of printing [default: GRIDLAB_TIME_LIMIT, or the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stop after this much work instead of time, so that the answer is repeatable; 1000 is roughly a second
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    effort: Option<u64>,
    /// The seed of the solver's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of threads, up to 256
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Write the best score over time to this file, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print only errors and the final score to stderr
    #[arg(long, short)]
    quiet: bool,
}

pub fn run<P: Problem>(args: &SolveArgs) -> Result<Status> {
    let both_on_stdin = is_stdin(&args.input) && args.start.as_deref().is_some_and(is_stdin);
    ensure!(!both_on_stdin, "the input and the start cannot both come from stdin");
    args.out.check(&args.input)?;
    args.check_trace()?;
    let limit = args.time_limit::<P>()?;
    args.prompt_for("input", &args.input);
    let (input, mut started) = read_input::<P>(&args.input)?;
    if !args.quiet {
        warn_about::<P>(&input);
    }
    let Some(path) = &args.start else {
        return search::<P>(args, &input, None, started, limit)
            .expect("only a start can be illegal");
    };

    args.prompt_for("answer", path);
    let waiting = Instant::now();
    let text = read_answer::<P>(&input, path)?;
    if !path.is_file() {
        started += waiting.elapsed();
    }
    let improve = |start| search::<P>(args, &input, Some(&start), started, limit);
    let ended = text.and_then(|text| judge_with::<P, _>(&input, &text, improve));
    ended.unwrap_or_else(|fault| Ok(report_illegal(path, &fault)))
}

/// Solves under a progress bar until Ctrl-C at the latest, and prints the answer, unless `start` is illegal.
fn search<P: Problem>(
    args: &SolveArgs,
    input: &P::Input,
    start: Option<&P::Output>,
    started: Instant,
    limit: Duration,
) -> Result<Result<Status>, Violation<P::Rule>> {
    let bar = if args.quiet {
        ProgressBar::hidden()
    } else {
        progress_bar(100, "{bar:30} {percent:>3}% {msg}")
    };
    let stop = signals::stop_flag();
    let trace = Trace::new(started);
    let (shown, traced) = (bar.clone(), trace.clone());
    let options = Options::default()
        .seed(args.seed)
        .threads(args.threads.into())
        .stop_flag(stop.clone())
        .on_progress(move |progress| {
            traced.add(progress.points);
            shown.set_position((100.0 * progress.used) as u64);
            shown.set_message(format!("best {}", progress.points));
        });
    let options = match args.effort {
        Some(effort) => options.effort(effort),
        None => options.time_limit(args.solving_time::<P>(input, started, limit)),
    };
    let solution = P::solve(input, start, &options)?;
    bar.finish_and_clear();
    let status = if stop.load(Ordering::Relaxed) { Status::Interrupted } else { Status::Done };
    Ok(deliver(args, &solution, &trace).map(|()| status))
}

/// Writes the answer, then its score, and then the trace.
fn deliver(
    args: &SolveArgs,
    solution: &Solution<impl Display, Score>,
    trace: &Trace,
) -> Result<()> {
    let is_read = match args.out.write(&solution.output) {
        // An answer takes time to find, so it is not dropped.
        Err(error) if !is_stdin(&args.out.out) && matches!(print(&solution.output), Ok(true)) => {
            bail!("{error}; the answer is on stdout instead")
        }
        written => written?,
    };
    if is_read {
        let lines = (!args.quiet).then(|| proof_line(solution)).into_iter();
        lines.chain(score_lines("Score", solution.score)).for_each(note);
    }
    let Some(path) = &args.trace else { return Ok(()) };
    // Only now does the answer's file exist, to be recognised under any name.
    args.check_trace()?;
    write_whole(path, trace.csv(solution.score.points()))
}

fn proof_line<Output>(solution: &Solution<Output, Score>) -> String {
    let &Solution { score, bound, optimal: is_proven, is_bound_trivial, .. } = solution;
    if is_bound_trivial && !is_proven {
        return "There was no time for a bound; `gridlab bound` computes one".into();
    }
    let gap =
        gap(score.points(), bound.points(), is_proven).expect("a solution is within its bound");
    Standing { gap, is_proven }.to_string()
}

/// Whether `gridlab` with these arguments solves the case of `problem` that is on its stdin, and says
/// whether its answer is proven.
pub(super) fn solves_stdin(arguments: &[OsString], problem: &str) -> bool {
    let matches =
        For::<SolveArgs>::augment_args(Command::new("solve")).try_get_matches_from(arguments);
    let given = matches.and_then(|matches| For::<SolveArgs>::from_arg_matches(&matches));
    given.is_ok_and(|given| {
        let SolveArgs { input, quiet, .. } = given.args;
        arguments[0] == "solve" && given.problem == problem && is_stdin(&input) && !quiet
    })
}

impl SolveArgs {
    fn prompt_for(&self, what: &str, path: &Path) {
        if !self.quiet {
            prompt_for(what, path);
        }
    }

    /// Refuses a trace that cannot be written, or that would replace another file of this command.
    fn check_trace(&self) -> Result<()> {
        let Some(path) = &self.trace else { return Ok(()) };
        let is_own = !is_stdin(path) && absolute(path)? != absolute(&self.out.out)?;
        ensure!(is_own, "{}: the trace needs a file of its own", path.display());
        let others = [&self.input, &self.out.out].into_iter().chain(&self.start);
        check_writable(path, &Vec::from_iter(others.map(PathBuf::as_path)))
    }

    fn time_limit<P: Problem>(&self) -> Result<Duration> {
        match (self.time_limit, std::env::var_os(TIME_LIMIT_VARIABLE)) {
            (None, Some(text)) => seconds(&text.to_string_lossy())
                .map_err(|cause| anyhow!("{TIME_LIMIT_VARIABLE} is {text:?}: {cause}")),
            (given, _) => Ok(given.unwrap_or(P::TIME_LIMIT)),
        }
    }

    /// What `limit` leaves for the solver, if the clock has run since `started`.
    fn solving_time<P: Problem>(
        &self,
        input: &P::Input,
        started: Instant,
        limit: Duration,
    ) -> Duration {
        let printing = Duration::from_nanos(NANOS_PER_CELL * P::longest_answer(input) as u64);
        let overhead = started.elapsed() + PROCESS_MARGIN.min(limit / 4) + printing;
        let (left, least) = (limit.saturating_sub(overhead), P::least_solving_time(input));
        if left < least && !self.quiet {
            let needed = (10.0 * (overhead + least).as_secs_f64()).ceil() / 10.0;
            note(format!("note: {TOO_SHORT}; it needs {needed} s or more"));
        }
        left
    }
}
