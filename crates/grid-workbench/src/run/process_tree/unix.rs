//! A solver in a process group of its own, with a judge's stack.

use super::members::{MARK, Members, machine_bytes, own_peak_bytes};
use super::{Usage, Watchdog};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};

/// macOS counts the peak of memory in bytes, and the others in KiB.
const MAXRSS_BYTES: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct ProcessTree<'a> {
    pub solver: Child,
    members: Members,
    /// The kernel's account of the solver, once that has ended.
    account: Option<libc::rusage>,
    watchdog: &'a Watchdog,
}

impl<'a> ProcessTree<'a> {
    /// The address space is not limited, as Go and Java reserve far more than they use.
    pub fn spawn(
        command: &mut Command,
        memory_limit: u64,
        watchdog: &'a Watchdog,
    ) -> io::Result<Self> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), SPAWNED.fetch_add(1, Ordering::Relaxed));
        let_stack_grow(command, memory_limit);
        let solver = command.process_group(0).env(MARK, &mark).spawn()?;
        let group = Pid::from_child(&solver);
        watchdog.watch(group);
        let members = Members::new(group, &mark, memory_limit);
        Ok(ProcessTree { solver, members, account: None, watchdog })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.wait(libc::WNOHANG)
    }

    pub fn is_over_memory_limit(&mut self) -> bool {
        self.members.is_over_memory_limit()
    }

    /// Kills all that is left of the tree.
    pub fn end(mut self) -> Usage {
        let group = Pid::from_child(&self.solver);
        let (survivors, their_cpu_seconds) = self.members.survivors();
        // These fail when there is nothing left to kill.
        let _ = process::kill_process_group(group, Signal::KILL);
        survivors.into_iter().for_each(|pid| _ = process::kill_process(pid, Signal::KILL));
        if self.account.is_none() {
            let _ = self.solver.kill();
            let _ = self.wait(0);
        }
        self.watchdog.forget(group);
        let Some(account) = self.account else { return Usage::default() };

        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let cpu_seconds = seconds(account.ru_utime) + seconds(account.ru_stime) + their_cpu_seconds;
        // The kernel's peak misses no moment, but on Linux it includes our own memory from before the
        // solver's program was loaded. So it says something only if it is above ours. Otherwise the peak
        // of a solver that ended before the first sample is unknown.
        let (kernels, sampled) =
            (account.ru_maxrss as u64 * MAXRSS_BYTES, self.members.sampled_bytes);
        let peak = if kernels > own_peak_bytes() { kernels.max(sampled) } else { sampled };
        Usage { cpu_seconds: Some(cpu_seconds), peak_bytes: (peak > 0).then_some(peak) }
    }

    /// `std` can wait for a child, but does not say what it has used.
    #[allow(unsafe_code)]
    fn wait(&mut self, options: libc::c_int) -> io::Result<Option<ExitStatus>> {
        let (pid, mut status) = (self.solver.id() as libc::pid_t, 0);
        // SAFETY: `rusage` holds only numbers, for which zeros are valid.
        let mut account: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers are to locals of the right type, which outlive the call.
        match unsafe { libc::wait4(pid, &mut status, options, &mut account) } {
            -1 => Err(io::Error::last_os_error()),
            0 => Ok(None),
            _ => {
                self.account = Some(account);
                Ok(Some(ExitStatus::from_raw(status)))
            }
        }
    }
}

/// Lets the solver's stack grow to `bytes`, or as near as the system allows.
#[allow(unsafe_code)]
fn let_stack_grow(command: &mut Command, bytes: u64) {
    // glibc reserves a stack of this limit for every thread, as it does on a judge. Where the system
    // would refuse that, we set no limit: the main stack still grows, and threads get small ones.
    let is_space_limited = [Resource::As, Resource::Data]
        .iter()
        .any(|&space| process::getrlimit(space).current.is_some());
    let can_reserve = !is_space_limited && bytes < machine_bytes();
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let current = maximum.map_or(can_reserve.then_some(bytes), |most| Some(most.min(bytes)));
    let limit = Rlimit { current, maximum };
    // If the system refuses, the solver still runs, with the usual stack.
    let set_limit = move || process::setrlimit(Resource::Stack, limit).or(Ok(()));
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(set_limit) };
}

/// Whether this is how a program, or a shell round one, ends when it is told to from outside.
pub fn may_be_told_to_end(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    matches!(signal, Some(libc::SIGHUP | libc::SIGINT | libc::SIGKILL | libc::SIGTERM))
}
