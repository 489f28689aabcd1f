//! Solving one case.

use super::{read_input, score_lines};
use crate::args::SolveArgs;
use crate::console::{Status, note, print, progress_bar};
use anyhow::{Result, anyhow};
use grid_core::{Options, Problem};
use indicatif::ProgressBar;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Held back for starting and ending the process on a busy machine.
const PROCESS_MARGIN: Duration = Duration::from_millis(30);
/// Held back per cell of the answer, for scoring and printing it on a shared core.
const NANOS_PER_CELL: u64 = 120;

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
        None => options.time_limit(limit.saturating_sub(started.elapsed() + overhead)),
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
