//! Signals to a run, and to its solvers.
#![cfg(target_os = "linux")]

use super::{ONE_CELL_SOLVER, column, one_cell_cases, run_script, signal, start};
use crate::{TestDir, has_signal, wait_until};
use serde_json::json;
use std::time::Duration;

const RUN: &str = "run mountain --inputs cases --jobs 1 --out run";

/// Waits until the process whose id is in `file` is gone or a zombie.
fn wait_for_death(dir: &TestDir, file: &str) {
    let stat = format!("/proc/{}/stat", dir.read(file).trim());
    wait_until("a child dies", || {
        std::fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z"))
    });
}

#[test]
fn children_die_with_their_case_even_in_another_session() {
    let dir = TestDir::new();
    let script = "env -i sleep 1000 & echo $! > plain; setsid sh -c 'echo $$ > escaped; exec sleep 1000' & until [ -s escaped ]; do :; done";
    run_script(&dir, "run", 60.0, script);
    ["plain", "escaped"].iter().for_each(|file| wait_for_death(&dir, file));
}

#[test]
fn solvers_die_with_the_run_which_keeps_its_finished_cases() {
    let hanging = "env -i sleep 1000 & echo $! > plain; setsid sh -c 'echo $$ > pid; mv pid escaped; exec sleep 1000' & wait";
    for name in ["INT", "TERM", "HUP", "QUIT", "USR1", "KILL"] {
        let dir = one_cell_cases(2);
        dir.write(
            "solver.sh",
            format!("echo $$ > solver; [ -e calls ] && {{ {hanging}; }}; {ONE_CELL_SOLVER}"),
        );
        let mut run = start(&dir, "", &format!("{RUN} --time-limit 999 -- sh solver.sh"));
        wait_until("the second case starts", || dir.path("escaped").exists());
        signal(&dir, name, run.id());
        let is_caught = ["INT", "TERM", "HUP"].contains(&name);
        assert_eq!(run.wait().unwrap().code(), is_caught.then_some(130), "{name}");
        ["solver", "plain", "escaped"].iter().for_each(|file| wait_for_death(&dir, file));
        let report = dir.run("gridlab report run");
        assert!(
            report.stdout.contains("Total:    99999")
                && report.stderr.contains("only 1 of 2 cases"),
            "{report:?}"
        );
    }
}

/// Starts a run of one case, whose solver waits for the file `go`, and waits for that solver.
fn start_waiting(dir: &TestDir, ignored: &str, time_limit: u32) -> std::process::Child {
    let waiting = "echo $$ > pid; mv pid solver; until [ -e go ]; do sleep 0.01; done;";
    dir.write("solver.sh", format!("{waiting} {ONE_CELL_SOLVER}"));
    let run = start(dir, ignored, &format!("{RUN} --time-limit {time_limit} -- sh solver.sh"));
    wait_until("the solver starts", || dir.path("solver").exists());
    run
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let dir = one_cell_cases(1);
    let mut run = start_waiting(&dir, "HUP,INT", 999);
    assert!([1, 2].iter().all(|&number| has_signal(run.id(), "SigIgn:", number)));
    ["HUP", "INT"].iter().for_each(|name| signal(&dir, name, run.id()));
    dir.write("go", "");
    assert_eq!(run.wait().unwrap().code(), Some(0));
}

#[test]
fn a_case_is_run_again_after_the_run_was_suspended() {
    let dir = one_cell_cases(1);
    let mut run = start_waiting(&dir, "", 2);
    signal(&dir, "STOP", run.id());
    // The length of the pause is what is tested.
    std::thread::sleep(Duration::from_millis(2_100));
    dir.write("go", "");
    wait_for_death(&dir, "solver");
    signal(&dir, "CONT", run.id());
    assert_eq!(run.wait().unwrap().code(), Some(0));
    assert_eq!(
        (column(&dir, "run", "verdict"), dir.read("calls").as_str()),
        (json!(["ok"]), "1\n1\n")
    );
}

#[test]
fn a_solver_that_a_scheduler_ends_just_before_the_run_has_not_crashed() {
    let dir = one_cell_cases(1);
    let mut run = start_waiting(&dir, "", 999);
    signal(&dir, "TERM", dir.read("solver").trim());
    wait_for_death(&dir, "solver");
    signal(&dir, "TERM", run.id());
    assert_eq!(
        (run.wait().unwrap().code(), dir.read("run/record.jsonl").as_str()),
        (Some(130), "")
    );
}

#[test]
fn ctrl_c_does_not_wait_for_a_bound_but_keeps_the_case() {
    let dir = TestDir::new();
    let line = "run mountain --seeds 0 --effort 0 --bound --out run --resume";
    let mut run = start(&dir, "", line);
    wait_until("the solver has ended", || dir.path("run/err/0000.txt").exists());
    signal(&dir, "INT", run.id());
    assert_eq!(
        (run.wait().unwrap().code(), column(&dir, "run", "bound")),
        (Some(130), json!([null]))
    );
    let seconds = column(&dir, "run", "seconds");
    dir.ok(&format!("gridlab {line}"));
    assert!(column(&dir, "run", "bound")[0].is_i64() && column(&dir, "run", "seconds") == seconds);
}

#[test]
fn a_run_that_inherits_an_ignored_sigchld_still_sees_its_solvers_end() {
    let dir = one_cell_cases(1);
    start(&dir, "CHLD", &format!("{RUN} -- sh solver.sh")).wait().unwrap();
    assert_eq!(column(&dir, "run", "verdict"), json!(["ok"]));
}
