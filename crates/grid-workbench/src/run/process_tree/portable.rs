//! What can be done on any system: the solver itself is killed, and nothing is measured.

use super::Usage;
use std::io;
use std::process::{Child, Command, ExitStatus};

pub struct Watchdog;

impl Watchdog {
    pub fn start() -> io::Result<Watchdog> {
        Ok(Watchdog)
    }
}

pub struct ProcessTree {
    pub solver: Child,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command, _: u64, _: &Watchdog) -> io::Result<ProcessTree> {
        Ok(ProcessTree { solver: command.spawn()? })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.solver.try_wait()
    }

    pub fn is_over_memory_limit(&mut self) -> bool {
        false
    }

    pub fn end(mut self) -> Usage {
        // These fail if the solver has ended already.
        let _ = self.solver.kill();
        let _ = self.solver.wait();
        Usage::default()
    }
}

/// Ctrl-C reaches every process of a console, and gives this status.
pub fn may_be_told_to_end(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code().is_some_and(|code| code == 130 || code as u32 == STATUS_CONTROL_C_EXIT)
}
