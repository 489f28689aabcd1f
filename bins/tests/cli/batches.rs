//! `run`, `report` and `compare`, with solvers that misbehave.

use crate::{Ran, SAMPLES, TestDir, feed};
use serde_json::{Value, json};
use std::process::Stdio;
use std::time::Duration;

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

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn wait_until(what: &str, done: impl Fn() -> bool) {
    let happened = (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        done()
    });
    assert!(happened, "{what}");
}

/// Waits until the process whose id is in `file` is gone or a zombie.
#[cfg(target_os = "linux")]
fn wait_for_death(dir: &TestDir, file: &str) {
    let stat = format!("/proc/{}/stat", dir.read(file).trim());
    wait_until("a child dies", || {
        std::fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z"))
    });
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
fn each_kind_of_misbehaviour_gets_its_verdict() {
    let dir = TestDir::new();
    for (run, (script, time_limit, verdict, detail)) in [
        ("echo 1 1", 60.0, "ok", ""),
        ("echo 1 2", 60.0, "illegal", "line 1: cell 1 2 is outside"),
        ("true", 60.0, "illegal", "still above 0"),
        ("yes", 60.0, "illegal", "printed more than"),
        ("echo 1 1; exit 3", 60.0, "crashed", "3"),
        ("kill -9 $$", 60.0, "crashed", "signal"),
        ("sleep 1000", 0.01, "late", "killed"),
        ("sleep 0.05; echo 1 1", 0.01, "late", "after the time limit"),
        ("sleep 1000 & echo 1 1", 60.0, "ok", ""),
    ]
    .into_iter()
    .enumerate()
    {
        let case = run_script(&dir, &run.to_string(), time_limit, script);
        assert!(
            case["verdict"] == verdict && case["detail"].as_str().unwrap_or("").contains(detail),
            "{case}"
        );
    }
}

#[test]
fn a_flood_on_stderr_keeps_both_ends() {
    let dir = TestDir::new();
    let case = run_script(
        &dir,
        "run",
        60.0,
        "(echo first; yes | head -c 20000000; echo last) >&2; echo 1 1",
    );
    let log = dir.read("run/err/one.txt");
    assert!(case["verdict"] == "ok" && log.len() < 2 << 20);
    assert!(log.starts_with("first") && log.contains("bytes left out") && log.ends_with("last\n"));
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

#[cfg(target_os = "linux")]
#[test]
fn children_die_with_their_case_even_in_another_session() {
    let dir = TestDir::new();
    let script = "env -i sleep 1000 & echo $! > plain; setsid sh -c 'echo $$ > escaped; exec sleep 1000' & until [ -s escaped ]; do :; done";
    run_script(&dir, "run", 60.0, script);
    ["plain", "escaped"].iter().for_each(|file| wait_for_death(&dir, file));
}

#[test]
fn an_interrupted_run_keeps_its_finished_cases() {
    let dir = TestDir::new();
    dir.write("cases/a.txt", "1\n");
    dir.write("cases/b.txt", "2\n");
    let script = "read height; [ $height = 1 ] && exec echo 1 1; sleep 1000 & echo $! > pid; mv pid child; wait";
    let mut command = dir.command(
        "gridlab run mountain --inputs cases --jobs 1 --out run --time-limit 999 -- sh -c",
    );
    let mut runner = command.arg(script).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the second case starts", || dir.path("child").exists());
    feed(dir.command("sh -c").arg(format!("kill -INT {}", runner.id())), b"");
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    #[cfg(target_os = "linux")]
    wait_for_death(&dir, "child");
    let report = dir.run("gridlab report run");
    assert!(
        report.stdout.contains("Total:    99999") && report.stderr.contains("only 1 of 2 cases"),
        "{report:?}"
    );
}

const OLD: &str = include_str!("../../../testdata/records/format-1-old.jsonl");
const NEW: &str = include_str!("../../../testdata/records/format-1-new.jsonl");

#[test]
fn stored_records_open_whole_and_compare() {
    let dir = TestDir::new();
    dir.write("old/record.jsonl", OLD);
    dir.write("new/record.jsonl", NEW);
    let report = json_of(&dir.run("gridlab report new --json").stdout);
    assert_eq!(report["cases"], Value::from_iter(NEW.lines().map(json_of)));
    // One late case zeroes an ice total.
    assert_eq!(
        (&report["summary"]["total"], &report["summary"]["worst"][0]["verdict"]),
        (&json!(0), &json!("late"))
    );
    let comparison = json_of(&dir.ok("gridlab compare old new --json"));
    let counts = ["wins", "ties", "losses", "unpaired", "mean_difference"]
        .map(|key| comparison[key].clone());
    assert_eq!(json!(counts), json!([2, 1, 1, [1, 0], -249_725.0]));
    assert_eq!(comparison["biggest"][0]["difference"], -999_000);
}

#[test]
fn records_of_disjoint_runs_are_read_together_and_others_refused() {
    let dir = TestDir::new();
    let (first, rest) = OLD.split_at(OLD.find('\n').unwrap() + 1);
    dir.write("whole/record.jsonl", OLD);
    dir.write("parts/a/record.jsonl", first);
    dir.write("parts/b/record.jsonl", format!("{rest}{{\"format\":1,\"prob"));
    let parts = dir.run("gridlab report parts");
    assert!(parts.stdout == dir.ok("gridlab report whole") && parts.stderr.contains("cut short"));
    dir.refuses("gridlab report whole parts/a", "is also in");
    for (text, cause) in [
        (OLD.replace("\"format\":1", "\"format\":99"), "line 1: not a case record: format 99"),
        (format!("{first}oops\n{rest}"), "line 2: not a case record"),
        (first.replace("ice", "park") + rest, "a case of ice among cases of park"),
        (String::new(), "no finished case"),
    ] {
        dir.write("bad.jsonl", text);
        dir.refuses("gridlab report bad.jsonl", cause);
    }
    dir.write("bad.jsonl", [first.as_bytes(), b"\xff\n", rest.as_bytes()].concat());
    dir.refuses("gridlab report bad.jsonl", "line 2");
}
