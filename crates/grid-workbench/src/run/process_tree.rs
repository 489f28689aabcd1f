//! A solver together with every process that it starts.

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering};

/// An environment variable that descendants inherit even if they leave the process group.
const MARK: &str = "GRIDLAB_CASE";

/// Dropping it kills them all. On systems other than Unix it kills only the solver itself.
pub(super) struct ProcessTree {
    pub solver: Child,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    mark: String,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<ProcessTree> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), SPAWNED.fetch_add(1, Ordering::Relaxed));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(ProcessTree { solver: command.env(MARK, &mark).spawn()?, mark })
    }

    #[cfg(target_os = "linux")]
    fn kill_marked(&self) -> io::Result<()> {
        use rustix::process::{Pid, Signal, kill_process};
        let mark = format!("{MARK}={}", self.mark);
        for process in std::fs::read_dir("/proc")?.flatten() {
            let pid = process.file_name().to_str().and_then(|name| name.parse().ok());
            let Some(pid) = pid.and_then(Pid::from_raw) else { continue };
            let environment = std::fs::read(process.path().join("environ")).unwrap_or_default();
            if environment.split(|&byte| byte == 0).any(|entry| entry == mark.as_bytes()) {
                let _ = kill_process(pid, Signal::KILL);
            }
        }
        Ok(())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // These fail when there is nothing left to kill.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.solver), Signal::KILL);
        }
        #[cfg(target_os = "linux")]
        let _ = self.kill_marked();
        let _ = self.solver.kill();
        let _ = self.solver.wait();
    }
}
