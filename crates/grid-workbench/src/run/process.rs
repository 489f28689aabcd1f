//! One run of a solver, which may hang, crash or print without end.

use super::{capture::Capture, process_tree::ProcessTree};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{ffi::OsString, fs::File, thread};

const POLL: Duration = Duration::from_millis(1);
/// A solver may overrun by this much before it is killed, so that a near miss shows its true time.
const GRACE: Duration = Duration::from_millis(500);
/// How long to wait for a pipe that a process that we could not kill may hold open.
const DRAIN: Duration = Duration::from_secs(1);
/// Bytes kept from each end of stderr.
const LOG_END: usize = 512 << 10;

pub(super) enum Ending {
    Succeeded,
    Failed(String),
    TimedOut,
    /// It printed more than any answer needs.
    Flooded,
    Interrupted,
}

pub(super) struct Finished {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub(super) fn run(
    command: &[OsString],
    stdin: File,
    time_limit: Duration,
    stdout_limit: usize,
    stop: &AtomicBool,
) -> Finished {
    let mut solver = Command::new(&command[0]);
    solver.args(&command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let started = Instant::now();
    let mut processes = match ProcessTree::spawn(&mut solver) {
        Ok(processes) => processes,
        Err(error) => {
            let ending = Ending::Failed(format!("cannot start: {error}"));
            return Finished {
                ending,
                time: Duration::ZERO,
                stdout: Vec::new(),
                stderr: Vec::new(),
            };
        }
    };
    let stdout = Capture::start(processes.solver.stdout.take().expect("piped"), stdout_limit, 0);
    let stderr = Capture::start(processes.solver.stderr.take().expect("piped"), LOG_END, LOG_END);
    let ending = loop {
        match processes.solver.try_wait() {
            Ok(Some(status)) if status.success() => break Ending::Succeeded,
            _ if stop.load(Ordering::Relaxed) => break Ending::Interrupted,
            Ok(Some(status)) => break Ending::Failed(status.to_string()),
            Err(error) => break Ending::Failed(error.to_string()),
            Ok(None) if stdout.has_overflowed() => break Ending::Flooded,
            Ok(None) if started.elapsed() > time_limit.saturating_add(GRACE) => {
                break Ending::TimedOut;
            }
            Ok(None) => thread::sleep(POLL),
        }
    };
    let time = started.elapsed();
    drop(processes);
    while !(stdout.is_closed() && stderr.is_closed()) && started.elapsed() < time + DRAIN {
        thread::sleep(POLL);
    }
    let ending = match ending {
        Ending::Succeeded if stdout.has_overflowed() => Ending::Flooded,
        ending => ending,
    };
    Finished { ending, time, stdout: stdout.into_bytes(), stderr: stderr.into_bytes() }
}
