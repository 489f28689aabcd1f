//! `gridlab solve` and the solvers' own binaries: solving one case.

use super::{is_stdin, prompt_for, report_illegal, score_lines, warn_about};
use crate::args::{Cli, Command, ProblemCommand, seconds};
use crate::console::{Status, note, print, progress_bar};
use crate::signals;
use anyhow::{Result, ensure};
use clap::{Args, Parser, value_parser};
use grid_core::{Options, Problem, Progress, Score, Solution};
use grid_workbench::{InputFile, judge_with, read_answer};
use indicatif::ProgressBar;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Held back for starting and ending the process on a busy machine.
const PROCESS_MARGIN: Duration = Duration::from_millis(30);
/// Held back per cell of the answer, for printing it on a shared core.
const NANOS_PER_CELL: u64 = 100;

#[derive(Args)]
pub(crate) struct SolveArgs {
    /// The input file [default: stdin]
    #[arg(default_value = "-", hide_default_value = true)]
    input: PathBuf,
    /// Continue from this legal answer, and never print a worse one
    #[arg(long, value_name = "ANSWER")]
    start: Option<PathBuf>,
    /// Wall-clock seconds from the input's arrival to the end of printing [default: the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Count work instead of time, for a repeatable answer; 1000 is roughly a second
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    effort: Option<u64>,
    /// Seed of the solver's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Print only errors and the final score to stderr
    #[arg(long, short)]
    quiet: bool,
}

pub(crate) fn run<P: Problem>(args: &SolveArgs) -> Result<Status> {
    let both_on_stdin = is_stdin(&args.input) && args.start.as_deref().is_some_and(is_stdin);
    ensure!(!both_on_stdin, "the input and the start cannot both come from stdin");
    args.prompt_for("input", &args.input);
    let file = InputFile::read(&args.input)?;
    let mut started = Instant::now();
    let input = file.parse::<P>()?;
    if !args.quiet {
        warn_about::<P>(&input);
    }
    let Some(path) = &args.start else {
        let search = Search::begin::<P>(args, &input, started);
        let solution = P::solve_detailed(&input, &search.options);
        return search.end::<P>(&solution);
    };

    args.prompt_for("answer", path);
    let waiting = Instant::now();
    let text = read_answer::<P>(&input, path)?;
    if !path.is_file() {
        started += waiting.elapsed();
    }
    let improve = |start| {
        let search = Search::begin::<P>(args, &input, started);
        P::improve(&input, start, &search.options).map(|solution| (search, solution))
    };
    match text.and_then(|text| judge_with::<P, _>(&text, improve)) {
        Ok((search, solution)) => search.end::<P>(&solution),
        Err(fault) => Ok(report_illegal(path, &fault)),
    }
}

/// Whether `gridlab` with these arguments solves the case of `problem` that is on its stdin.
pub(super) fn solves_stdin(arguments: &[OsString], problem: &str) -> bool {
    let words = [OsString::from("gridlab")].into_iter().chain(arguments.iter().cloned());
    let Ok(Cli { command: Command::OnProblem(command) }) = Cli::try_parse_from(words) else {
        return false;
    };
    let ProblemCommand::Solve(given) = *command else { return false };
    given.problem == problem && is_stdin(&given.args.input)
}

impl SolveArgs {
    fn prompt_for(&self, what: &str, path: &Path) {
        if !self.quiet {
            prompt_for(what, path);
        }
    }

    /// What the limit leaves for the solver, if the clock has run since `started`.
    fn solving_time<P: Problem>(&self, input: &P::Input, started: Instant) -> Duration {
        let limit = self.time_limit.unwrap_or(P::TIME_LIMIT);
        let printing = Duration::from_nanos(NANOS_PER_CELL * P::longest_answer(input) as u64);
        let overhead = started.elapsed() + PROCESS_MARGIN.min(limit / 4) + printing;
        let (left, least) = (limit.saturating_sub(overhead), P::least_solving_time(input));
        if left < least && !self.quiet {
            let needed = (10.0 * (overhead + least).as_secs_f64()).ceil() / 10.0;
            note(format!(
                "note: the time limit is too short for this size; it needs {needed} s or more"
            ));
        }
        left
    }
}

/// What surrounds one call of a solver: its options, its progress bar and Ctrl-C.
struct Search {
    options: Options,
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
    quiet: bool,
}

impl Search {
    fn begin<P: Problem>(args: &SolveArgs, input: &P::Input, started: Instant) -> Search {
        let bar = if args.quiet {
            ProgressBar::hidden()
        } else {
            progress_bar(100, "{bar:30} {percent:>3}% {msg}")
        };
        let show_progress = {
            let bar = bar.clone();
            move |progress: Progress| {
                bar.set_position((100.0 * progress.used) as u64);
                bar.set_message(format!("best {}", progress.points));
            }
        };
        let interrupted = signals::catch_ctrl_c();
        let options = Options::default()
            .seed(args.seed)
            .threads(args.threads.into())
            .on_progress(show_progress)
            .stop_flag(interrupted.clone());
        let options = match args.effort {
            Some(effort) => options.effort(effort),
            None => options.time_limit(args.solving_time::<P>(input, started)),
        };
        Search { options, bar, interrupted, quiet: args.quiet }
    }

    fn end<P: Problem>(self, solution: &Solution<P::Output, Score>) -> Result<Status> {
        self.bar.finish_and_clear();
        if print(&solution.output)? {
            if solution.optimal && !self.quiet {
                note("Proven optimal");
            }
            score_lines("Score", solution.score).into_iter().for_each(note);
        }
        let was_interrupted = self.interrupted.load(Ordering::Relaxed);
        Ok(if was_interrupted { Status::Interrupted } else { Status::Done })
    }
}
