//! The binaries, used as people use them.

mod bundles;
mod certificates;
mod explanations;
mod pictures;
mod reading;
#[cfg(unix)]
mod runs;
mod single_cases;
mod solving;
#[cfg(unix)]
mod writing;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Each problem with a small input.
const SAMPLES: [(&str, &str); 3] = [
    ("ice", include_str!("../../../testdata/ice/small.txt")),
    ("mountain", include_str!("../../../testdata/mountain/sample1.txt")),
    ("park", include_str!("../../../testdata/park/sample.txt")),
];

/// After these shell commands, no file can grow past 512 bytes.
#[cfg(unix)]
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A folder in which to run commands.
struct TestDir(tempfile::TempDir);

impl TestDir {
    fn new() -> TestDir {
        TestDir(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command of words without blanks. Our own binaries are found by name.
    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        let ours = Path::new(env!("CARGO_BIN_EXE_gridlab"))
            .with_file_name(program.to_owned() + std::env::consts::EXE_SUFFIX);
        let mut command = Command::new(if ours.exists() { ours } else { program.into() });
        command.args(words).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        feed(&mut self.command(line), b"")
    }

    /// Runs a line in a shell that has first run `setting`, and that has our binaries on its path.
    #[cfg(unix)]
    fn run_after(&self, setting: &str, line: &str) -> Ran {
        let ours = Path::new(env!("CARGO_BIN_EXE_gridlab")).parent().unwrap();
        let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
        feed(self.command("sh -c").arg(format!("{setting}; {line}")).env("PATH", path), b"")
    }

    /// The stdout of a command that must succeed.
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.stderr);
        ran.stdout
    }

    /// Checks that a command is refused for a reason that mentions `cause`.
    fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{line}: {ran:?}"
        );
    }
}

fn feed(command: &mut Command, stdin: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command may refuse its input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

/// Polls for an event, and fails if it has not happened in a minute.
#[cfg(unix)]
fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !has_happened() {
        assert!(started.elapsed().as_secs() < 60, "{what}");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

/// Whether a mask in `/proc/PID/status`, such as `SigCgt:`, holds a signal.
#[cfg(target_os = "linux")]
fn has_signal(pid: u32, mask: &str, signal: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let bits = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap();
    u64::from_str_radix(bits.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

/// The N of a text that ends with `Score = N` or `Bound = N`.
fn last_number(text: &str) -> i64 {
    text.rsplit(" = ").next().unwrap().trim().parse().unwrap()
}
