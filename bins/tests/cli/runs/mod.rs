//! `run` and the commands that read its records. This file has their helpers, and the plain cases.

mod answers;
mod bounds;
mod figures;
mod history;
mod inputs;
mod records;
mod resuming;
mod signals;
mod tables;
mod verdicts;
mod verifying;

use crate::{Ran, SAMPLES, TestDir, feed};
use serde_json::{Value, json};
use std::process::{Child, Stdio};

/// Runs a shell script as the solver of a one-cell mountain, and returns its case.
fn run_script(dir: &TestDir, out: &str, time_limit: f64, script: &str) -> Value {
    dir.write("cases/one.txt", "1\n");
    let line = format!(
        "gridlab run mountain --inputs cases --json --out {out} --time-limit {time_limit} -- sh -c"
    );
    let Ran { status, stdout, .. } = feed(dir.command(&line).arg(script), b"");
    let case = serde_json::from_str::<Value>(&stdout).unwrap()["cases"][0].take();
    assert_eq!(status, i32::from(case["verdict"] != "ok"));
    case
}

/// A solver for mountains of one cell, which logs each height that it is given.
const ONE_CELL_SOLVER: &str = "read height; echo $height >> calls; yes 1 1 | head -n $height";

/// A folder `cases` with the mountains `1.txt` and so on, each one cell of that height, and `solver.sh`.
fn one_cell_cases(count: usize) -> TestDir {
    let dir = TestDir::new();
    (1..=count).for_each(|height| dir.write(&format!("cases/{height}.txt"), format!("{height}\n")));
    dir.write("solver.sh", ONE_CELL_SOLVER);
    dir
}

/// Starts `gridlab` in the background, as if no signal were ignored but those in `ignored`.
fn start(dir: &TestDir, ignored: &str, arguments: &str) -> Child {
    let mut command = dir.command("env --default-signal");
    command.args((!ignored.is_empty()).then(|| format!("--ignore-signal={ignored}")));
    command.arg(env!("CARGO_BIN_EXE_gridlab")).args(arguments.split(' '));
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn signal(dir: &TestDir, name: &str, pid: impl std::fmt::Display) {
    assert_eq!(feed(dir.command("sh -c").arg(format!("kill -{name} {pid}")), b"").status, 0);
}

/// One field of each case of a stored run.
fn column(dir: &TestDir, run: &str, field: &str) -> Value {
    let report = json_of(&dir.run(&format!("gridlab report {run} --json")).stdout);
    report["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_built_in_solver_runs_and_its_files_are_kept() {
    let dir = TestDir::new();
    let line = "gridlab run park --seeds 3-5 --size 8 --bound --jobs 999";
    let ran = dir.run(&format!("{line} --json"));
    assert!(ran.status == 0 && ran.stderr.contains("warning: 999 jobs"), "{ran:?}");
    let run = json_of(&ran.stdout);
    assert_eq!((&run["summary"]["cases"], &run["summary"]["mean_gap"]), (&json!(3), &json!(0.0)));
    let score = format!("Score = {}\n", run["cases"][1]["score"]);
    assert!(
        dir.ok("gridlab score park runs/park-001/in/0004.txt runs/park-001/out/0004.txt")
            .ends_with(&score)
    );
    assert!(dir.read("runs/park-001/err/0004.txt").ends_with(&score));
    assert_eq!(json_of(&dir.ok("gridlab report runs/park-001 --json")), run);
    assert!(dir.ok(line).contains(&format!("Total:    {}\n", run["summary"]["total"])));
    assert!(
        dir.ok("gridlab compare runs/park-001 runs/park-002").contains("0 wins, 3 ties, 0 losses")
    );
    dir.refuses(&format!("{line} --out runs/park-001"), "not empty");
}

#[test]
fn nothing_starts_without_a_program_and_readable_inputs() {
    let dir = TestDir::new();
    dir.refuses("gridlab run ice --seeds 0-1 -- ./no-such-solver", "no such program");
    dir.write("cases/a.txt", SAMPLES[0].1);
    dir.write("cases/b.txt", "notes");
    dir.refuses("gridlab run ice --inputs cases", "b.txt: line 1");
    assert!(!dir.path("runs").exists());
}

#[test]
fn runs_that_start_together_each_get_a_folder() {
    let dir = one_cell_cases(1);
    let runs = [(); 4].map(|()| start(&dir, "", "run mountain --inputs cases -- sh solver.sh"));
    assert_eq!(runs.map(|mut run| run.wait().unwrap().code()), [Some(0); 4]);
    assert_eq!(column(&dir, "runs/mountain-004", "score"), json!([99_999]));
}

#[test]
fn jsonl_prints_each_case_as_it_ends_and_a_closed_pipe_ends_the_run() {
    let dir = one_cell_cases(3);
    let waiting = "[ -e calls ] && until [ -e seen ]; do sleep 0.01; done;";
    dir.write("solver.sh", format!("{waiting} {ONE_CELL_SOLVER}"));
    let line = "gridlab run mountain --inputs cases -j 1 --time-limit 99 --jsonl";
    let mut run = dir
        .command(&format!("{line} --out a -- sh solver.sh"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let first = std::io::BufRead::lines(std::io::BufReader::new(run.stdout.take().unwrap())).next();
    assert_eq!(json_of(&first.unwrap().unwrap())["score"], 99_999);
    dir.write("seen", "");
    assert_eq!((run.wait().unwrap().code(), dir.read("calls").as_str()), (Some(0), "1\n2\n"));

    let lines =
        Value::from_iter(dir.ok(&format!("{line} --out b -- sh solver.sh")).lines().map(json_of));
    assert_eq!(lines, json_of(&dir.ok("gridlab report b --json"))["cases"]);
}

#[test]
fn names_and_notes_cannot_steer_the_terminal() {
    let (dir, name) = (TestDir::new(), "a\u{202e}\u{9b}\u{1b}b");
    dir.write(&format!("cases/{name}"), "1");
    let run = format!("gridlab run mountain --inputs cases --note {name} --out");
    for line in [
        format!("{run} r/{name} -- sh -c {name}"),
        format!("{run} r/b --jsonl"),
        format!("gridlab compare r/{name} r/b"),
        format!("gridlab compare r/{name} r/b --json"),
        "gridlab report r/b --json".into(),
        "gridlab list r".into(),
        "gridlab list r --json".into(),
        "gridlab best r --out best".into(),
        format!("gridlab score ice {name} {name}"),
        format!("gridlab run ice --seeds {name}"),
    ] {
        let Ran { stdout, stderr, .. } = dir.run(&line);
        let printed = stdout + &stderr;
        assert!(
            printed.contains("202e") && !printed.contains(['\u{202e}', '\u{9b}', '\u{1b}']),
            "{line:?}: {printed:?}"
        );
    }
    assert_eq!(column(&dir, "r/b", "note"), json!([name]));
}

#[test]
fn the_built_in_solver_takes_an_effort_and_other_flags() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen ice --seed 3 --size 12"));
    for (run, flags, same_flags) in [
        ("a", "--effort 10", "--effort 10"),
        ("b", "--effort 10 -- --seed 5", "--effort 10 --seed 5"),
        ("c", "-- --effort=3", "--effort 3"),
    ] {
        dir.ok(&format!("gridlab run ice --inputs in --time-limit 99 --out {run} {flags}"));
        assert_eq!(dir.read(&format!("{run}/out/in")), dir.ok(&format!("ice in {same_flags}")));
    }
    dir.refuses("gridlab run ice --inputs in --effort 10 -- cat", "for the built-in solver");
}

#[test]
fn every_solver_is_told_the_time_limit_and_ours_obey_it() {
    let dir = TestDir::new();
    let case = run_script(&dir, "a", 7.5, "echo limit = $GRIDLAB_TIME_LIMIT >&2; echo 1 1");
    assert_eq!(case["figures"]["limit"], 7.5);
    dir.write("in", dir.ok("gridlab gen park --seed 0 --size 300"));
    let is_short =
        |line| dir.run_after("export GRIDLAB_TIME_LIMIT=0.001", line).stderr.contains("too short");
    assert!(
        is_short("park in")
            && !is_short("park in --time-limit 99")
            && !is_short("park in --effort 0")
    );
    let ran = dir.run_after("export GRIDLAB_TIME_LIMIT=2s", "park in");
    assert!(ran.status == 2 && ran.stderr.contains("GRIDLAB_TIME_LIMIT is \"2s\""), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_solvers_peak_of_memory_is_never_the_runners() {
    let dir = TestDir::new();
    dir.run("gridlab run park --seeds 0-2 --size 2600 --out run -- echo 0");
    let peaks = column(&dir, "run", "peak_memory_mib");
    assert!(peaks.as_array().unwrap().iter().all(|peak| peak.as_f64() < Some(10.0)), "{peaks}");
}

/// A quota lowers `available_parallelism` as this mask does, but only root can set one.
#[cfg(target_os = "linux")]
#[test]
fn there_are_no_more_jobs_than_the_system_allows() {
    let dir = one_cell_cases(3);
    dir.write("solver.sh", format!("mkdir busy || exit; {ONE_CELL_SOLVER}; rmdir busy"));
    let on_one_core =
        "core=$(taskset -pc $$ | grep -o '[0-9]*$'); taskset -pc $core $$ > /dev/null";
    let run = |flags| {
        dir.run_after(
            on_one_core,
            &format!("gridlab run mountain --inputs cases {flags} -- sh solver.sh"),
        )
    };
    assert_eq!(run("").status, 0);
    assert!(run("--jobs 2").stderr.starts_with("warning: 2 jobs on 1 "));
}

#[test]
fn the_program_that_was_hashed_is_the_one_that_runs() {
    let dir = one_cell_cases(2);
    // The first case puts another program of its name earlier on the path.
    let script =
        format!("#!/bin/sh\nmkdir -p early; ln -sf /bin/false early/mine; {ONE_CELL_SOLVER}");
    dir.write("late/mine", script);
    let setting = "chmod +x late/mine; PATH=$PWD/early:$PWD/late:$PATH";
    let ran = dir.run_after(setting, "gridlab run mountain --inputs cases --jobs 1 -- mine");
    assert_eq!(ran.status, 0, "{ran:?}");
}
