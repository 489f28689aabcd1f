//! A small process that kills the solvers if we die without doing so, as on SIGKILL.
//!
//! It reads from a pipe which process groups are running, and acts when that pipe closes.

use super::members::MARK;
use rustix::process::Pid;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

/// Its argument is how the marks of our solvers' environments start.
const SCRIPT: &str = r#"
trap '' HUP INT QUIT TERM USR1 USR2
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
grep -lsz "^$1" /proc/[0-9]*/environ | while IFS=/ read -r _ _ pid _; do kill -s KILL "$pid"; done
"#;

pub struct Watchdog(Mutex<Watched>);

struct Watched {
    shell: Child,
    groups: Vec<Pid>,
}

impl Watchdog {
    pub fn start() -> io::Result<Watchdog> {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "watchdog", &format!("{MARK}={}-", std::process::id())])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // A signal to our whole group must not reach it.
            .process_group(0)
            .spawn()?;
        Ok(Watchdog(Mutex::new(Watched { shell, groups: Vec::new() })))
    }

    pub(super) fn watch(&self, group: Pid) {
        self.update(|groups| groups.push(group));
    }

    pub(super) fn forget(&self, group: Pid) {
        self.update(|groups| groups.retain(|&other| other != group));
    }

    fn update(&self, change: impl FnOnce(&mut Vec<Pid>)) {
        let Watched { shell, groups } = &mut *self.0.lock().expect("updating does not panic");
        change(groups);
        let words = groups.iter().map(|group| format!("{} ", group.as_raw_nonzero()));
        let line = words.collect::<String>() + "\n";
        // If someone has killed the watchdog, the run can still go on.
        let _ = shell.stdin.as_mut().expect("piped").write_all(line.as_bytes());
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Another batch in this process may be running, whose solvers the script would take for ours.
        if let Ok(Watched { shell, .. }) = self.0.get_mut() {
            let _ = shell.kill();
            let _ = shell.wait();
        }
    }
}
