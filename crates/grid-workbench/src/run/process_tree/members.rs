//! The processes of one solver and their memory, from Linux's `/proc`. Elsewhere none is found.
//!
//! A process belongs to the solver if it is in its process group, or has its mark in its environment.

use rustix::process::Pid;
use std::collections::HashMap;
use std::fs;
use std::time::{Duration, Instant};

/// An environment variable that descendants inherit even if they leave the process group.
pub const MARK: &str = "GRIDLAB_CASE";

/// Samples grow apart with the solver's age, up to this. It can claim some 50 MiB in that time.
const SAMPLE_PERIOD: Duration = Duration::from_millis(20);
/// Slow samples are spaced out, up to this, so that they take little of the solvers' cores.
const MAX_SAMPLE_PERIOD: Duration = Duration::from_millis(200);
/// A solver that ends sooner is spared the search for its children.
const FIRST_SEARCH: Duration = Duration::from_millis(10);

pub struct Members {
    solver: Pid,
    /// The entry that marks an environment.
    mark: String,
    memory_limit: u64,
    /// For each process of the latest search, whether it belongs.
    known: HashMap<Pid, bool>,
    born: Instant,
    next_sample: Duration,
    latest_total: u64,
    /// The peak of memory over all samples.
    pub sampled_bytes: u64,
}

impl Members {
    pub fn new(solver: Pid, mark: &str, memory_limit: u64) -> Members {
        Members {
            solver,
            mark: format!("{MARK}={mark}"),
            memory_limit,
            known: HashMap::new(),
            born: Instant::now(),
            next_sample: Duration::ZERO,
            latest_total: 0,
            sampled_bytes: 0,
        }
    }

    /// Takes a new sample first, if one is due.
    pub fn is_over_memory_limit(&mut self) -> bool {
        let age = self.born.elapsed();
        if age >= self.next_sample {
            let members = if age < FIRST_SEARCH { vec![self.solver] } else { self.search() };
            self.sample(&members);
            let cost = self.born.elapsed() - age;
            self.next_sample =
                age + SAMPLE_PERIOD.min(age / 4).max(MAX_SAMPLE_PERIOD.min(5 * cost));
        }
        self.sampled_bytes > self.memory_limit
    }

    /// All members but the solver itself, and the processor time that they have used.
    pub fn survivors(&mut self) -> (Vec<Pid>, f64) {
        // A process that was loading its program had no environment to show.
        self.known.clear();
        let mut survivors = self.search();
        survivors.retain(|&pid| pid != self.solver);
        let ticks: u64 = survivors.iter().filter_map(|&pid| cpu_ticks(pid)).sum();
        (survivors, ticks as f64 / rustix::param::clock_ticks_per_second() as f64)
    }

    fn sample(&mut self, members: &[Pid]) {
        let statuses: Vec<String> = members.iter().map(|&pid| read(pid, "status")).collect();
        let sizes = |field| statuses.iter().map(move |status| bytes_in(status, field));
        let mut total: u64 = sizes("VmRSS:").sum();
        if total > self.memory_limit && members.len() > 1 {
            // This counts once the pages that a fork has shared, but it takes far longer to read.
            total = members.iter().map(|&pid| bytes_in(&read(pid, "smaps_rollup"), "Pss:")).sum();
        }
        // A child that is being started shows its parent's memory for a moment, so a sum must last.
        let lasting_total = total.min(std::mem::replace(&mut self.latest_total, total));
        self.sampled_bytes = sizes("VmHWM:").fold(self.sampled_bytes.max(lasting_total), u64::max);
    }

    fn search(&mut self) -> Vec<Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids =
            entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        let belongs = |pid| self.known.get(&pid).copied().unwrap_or_else(|| self.belongs(pid));
        self.known = pids.map(|pid| (pid, belongs(pid))).collect();
        self.known.iter().filter_map(|(&pid, &belongs)| belongs.then_some(pid)).collect()
    }

    fn belongs(&self, pid: Pid) -> bool {
        let group = stat_fields(pid).get(GROUP_FIELD).copied();
        group == Some(self.solver.as_raw_nonzero().get() as u64)
            || read(pid, "environ").split('\0').any(|entry| entry == self.mark)
    }
}

/// Places in `/proc/PID/stat`, counted from the state. The times include those of finished children.
const GROUP_FIELD: usize = 2;
const TIME_FIELDS: std::ops::Range<usize> = 11..15;

fn cpu_ticks(pid: Pid) -> Option<u64> {
    Some(stat_fields(pid).get(TIME_FIELDS)?.iter().sum())
}

/// The fields after the program's name, which may itself hold blanks and brackets.
fn stat_fields(pid: Pid) -> Vec<u64> {
    let stat = read(pid, "stat");
    let fields = stat.rsplit(')').next().unwrap_or("").split_whitespace();
    fields.take(TIME_FIELDS.end).map(|field| field.parse().unwrap_or(0)).collect()
}

/// The most memory that we have held ourselves, or 0 if the system does not say.
pub fn own_peak_bytes() -> u64 {
    bytes_in(&read(rustix::process::getpid(), "status"), "VmHWM:")
}

/// The machine's memory, or 0 if the system does not say.
pub fn machine_bytes() -> u64 {
    bytes_in(&fs::read_to_string("/proc/meminfo").unwrap_or_default(), "MemTotal:")
}

/// A file of a process, which is empty if the process is gone or is not ours.
fn read(pid: Pid, file: &str) -> String {
    let bytes = fs::read(format!("/proc/{}/{file}", pid.as_raw_nonzero())).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

/// The size on a line such as `VmRSS:  1234 kB`, or 0.
fn bytes_in(text: &str, field: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
    1024 * value.and_then(|value| value.parse().ok()).unwrap_or(0)
}
