//! A solver's program, run on one input at a time.

use super::process::{self, Finished, Limits};
use super::{process_tree::Watchdog, solver_files::SolverFiles};
use crate::InFile;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::{ffi::OsString, fs::File, process::Command, sync::atomic::AtomicBool, time::Duration};

/// Every solver finds its time limit, in seconds, in this environment variable.
pub const TIME_LIMIT_VARIABLE: &str = "GRIDLAB_TIME_LIMIT";
/// If we were held up this long, as by Ctrl-Z, the solver may have been too, and is run again.
const LONG_PAUSE: Duration = Duration::from_secs(1);
/// It is also run again after a pause of this length that alone made it seem late.
const SHORT_PAUSE: Duration = Duration::from_millis(100);
/// On a machine that is so busy that it holds us up every time, the last try counts.
const MAX_TRIES: usize = 5;

pub(super) struct Program<'a> {
    /// The path is looked up once, so the file that is hashed is the one that runs.
    path: PathBuf,
    arguments: &'a [OsString],
    pub files: SolverFiles,
    watchdog: Watchdog,
}

impl<'a> Program<'a> {
    pub fn find(command: &'a [OsString], writes: &[PathBuf]) -> Result<Program<'a>> {
        let (name, arguments) = command.split_first().context("the command is empty")?;
        let cause = "there is no such program, or it is not executable";
        let path = which::which(name).map_err(|_| anyhow!("cannot run {name:?}: {cause}"))?;
        let files = SolverFiles::of(&path, arguments, writes);
        Ok(Program { path, arguments, files, watchdog: Watchdog::start().context("/bin/sh")? })
    }

    /// Returns `None` if `stop` was set before the solver finished.
    pub fn solve(
        &self,
        input: &Path,
        limits: &Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Finished>> {
        let was_disturbed = |&Finished { time, longest_pause: pause, .. }: &Finished| {
            let is_made_late = time > limits.time && time - pause <= limits.time;
            pause >= LONG_PAUSE || pause >= SHORT_PAUSE && is_made_late
        };
        self.files.check()?;
        let mut tries = 0;
        loop {
            let mut solver = Command::new(&self.path);
            solver.env(TIME_LIMIT_VARIABLE, limits.time.as_secs_f64().to_string());
            // A file, unlike a pipe, does not mind a solver that never reads it.
            solver.args(self.arguments).stdin(File::open(input).in_file(input)?);
            let finished = process::run(&mut solver, limits, &self.watchdog, stop);
            tries += 1;
            if tries == MAX_TRIES || !finished.as_ref().is_some_and(was_disturbed) {
                return Ok(finished);
            }
        }
    }
}
