//! `gridlab solve` and the solvers' own binaries: solving one case.

use super::{read_input, score_lines};
use crate::args::seconds;
use crate::console::{Status, note, print, progress_bar};
use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use grid_core::{Options, Problem};
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Held back for starting and ending the process on a busy machine.
const PROCESS_MARGIN: Duration = Duration::from_millis(30);
/// Held back per cell of the answer, for scoring and printing it on a shared core.
const NANOS_PER_CELL: u64 = 120;

#[derive(Args)]
pub(crate) struct SolveArgs {
    /// The input file [default: stdin]
    #[arg(default_value = "-", hide_default_value = true)]
    input: PathBuf,
    /// Wall-clock seconds, reading and printing included [default: the contest's]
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
    let started = Instant::now();
    let input = read_input::<P>(&args.input, args.quiet)?;

    let bar = if args.quiet {
        ProgressBar::hidden()
    } else {
        progress_bar(100, "{bar:30} {percent:>3}% {msg}")
    };
    let optimal = Arc::new(AtomicBool::new(false));
    let options = Options::default().seed(args.seed).threads(args.threads.into()).on_progress({
        let (bar, optimal) = (bar.clone(), optimal.clone());
        move |progress| {
            optimal.store(progress.optimal, Ordering::Relaxed);
            bar.set_position((100.0 * progress.used) as u64);
            bar.set_message(format!("best {}", progress.points));
        }
    });
    let limit = args.time_limit.unwrap_or(P::TIME_LIMIT);
    let printing = Duration::from_nanos(NANOS_PER_CELL * P::longest_answer(&input) as u64);
    let overhead = PROCESS_MARGIN.min(limit / 4) + P::scoring_time(&input) + printing;
    let options = match args.effort {
        Some(effort) => options.effort(effort),
        None => {
            let (overhead, least) = (started.elapsed() + overhead, P::least_solving_time(&input));
            if limit.saturating_sub(overhead) < least && !args.quiet {
                let needed = (10.0 * (overhead + least).as_secs_f64()).ceil() / 10.0;
                note(format!(
                    "note: the time limit is too short for this size; it needs {needed} s or more"
                ));
            }
            options.time_limit(limit.saturating_sub(overhead))
        }
    };
    let output = P::solve(&input, &options);
    bar.finish_and_clear();

    let score = P::score(&input, &output)
        .map_err(|fault| anyhow!("a bug made the answer illegal: {fault}"))?;
    if print(&output)? {
        if optimal.load(Ordering::Relaxed) && !args.quiet {
            note("Proven optimal");
        }
        score_lines("Score", score).into_iter().for_each(note);
    }
    Ok(Status::Done)
}
