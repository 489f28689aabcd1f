//! `bundle`.

mod lone_files;
mod our_crates;
mod packages;

use crate::{TestDir, feed};

/// Code is read as in a release build, but not optimised, which would take five times as long.
const FLAGS: &str = "-C debug-assertions=off -D warnings";

/// Bundles and builds `program`, and returns the bundle and what it prints for `input`.
fn run_own(dir: &TestDir, problem: &str, program: &str, input: &str) -> (String, String) {
    dir.write("mine.rs", program);
    run_bundle(dir, problem, "mine.rs", input)
}

/// The same for the program at `path`. The bundle must have been checked, and must add no warning.
fn run_bundle(dir: &TestDir, problem: &str, path: &str, input: &str) -> (String, String) {
    let bundled = dir.run(&format!("gridlab bundle {problem} --main {path}"));
    assert_eq!((bundled.status, &*bundled.stderr), (0, ""));
    // Here it finds none of the files that it was made from.
    let judge = TestDir::new();
    judge.write("main.rs", &bundled.stdout);
    let flags = if problem == "park" { FLAGS.into() } else { format!("{FLAGS} --cfg atcoder") };
    judge.ok(&format!("rustc {flags} --edition 2024 --emit metadata main.rs"));
    judge.ok(&format!("rustc {flags} --edition 2021 main.rs -o bundled"));
    // The examples end by themselves on small inputs. Their clocks must never end them first.
    let mut program = std::process::Command::new(judge.path("bundled"));
    let ran = feed(program.env("GRIDLAB_TIME_LIMIT", "900"), input.as_bytes());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    (bundled.stdout, ran.stdout)
}
