//! `--resume`, and keeping one solver for the whole of a run.

use super::{ONE_CELL_SOLVER, column, json_of, one_cell_cases, start};
use crate::wait_until;
use grid_core::Rng;
use serde_json::{Value, json};
use std::time::Duration;

const RUN: &str = "gridlab run mountain --inputs cases --jobs 1 --out run --resume";

#[test]
fn a_record_that_is_cut_anywhere_is_finished_with_each_case_once() {
    let dir = one_cell_cases(3);
    dir.ok(&format!("{RUN} --note é -- sh solver.sh"));
    let record = dir.read("run/record.jsonl").into_bytes();
    let line_end = record.iter().position(|&byte| byte == b'\n').unwrap();
    let in_note = record.iter().rposition(|&byte| byte == "é".as_bytes()[1]).unwrap();
    for (length, calls) in [
        (0, "1\n2\n3\n"),
        (line_end - 1, "1\n2\n3\n"),
        (line_end, "2\n3\n"),
        (line_end + 1, "2\n3\n"),
        (in_note, "3\n"),
        (record.len(), ""),
    ] {
        dir.write("run/record.jsonl", &record[..length]);
        dir.write("calls", "");
        let resumed = json_of(&dir.ok(&format!("{RUN} --json -- sh solver.sh")));
        let report = dir.run("gridlab report run --json");
        assert_eq!((dir.read("calls").as_str(), report.stderr.as_str()), (calls, ""), "{length}");
        assert_eq!(json_of(&report.stdout), resumed);
        assert_eq!(column(&dir, "run", "score"), json!([99_999, 99_998, 99_997]));
        assert_eq!(resumed["cases"][2]["note"].is_null(), length < line_end);
    }
}

#[test]
fn kills_at_random_moments_change_no_case() {
    let (dir, mut rng) = (one_cell_cases(60), Rng::new(1));
    let line = "run mountain --inputs cases --jobs 2 --out run --resume -- sh solver.sh";
    let finished = || std::fs::read(dir.path("run/record.jsonl")).map_or(0, |bytes| bytes.len());
    for _ in 0..12 {
        let (before, mut run) = (finished(), start(&dir, "", line));
        wait_until("a case ends", || finished() != before || run.try_wait().unwrap().is_some());
        // This only varies the moment of the kill.
        std::thread::sleep(Duration::from_micros(rng.below(8_000) as u64));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    dir.ok(&format!("gridlab {line}"));
    assert_eq!(
        column(&dir, "run", "score"),
        Value::from_iter((1..=60).map(|height| 100_000 - height))
    );
}

#[test]
fn another_solver_limit_or_set_of_cases_is_refused_and_changes_nothing() {
    let dir = one_cell_cases(2);
    dir.ok(&format!("{RUN} -- sh solver.sh"));
    let record = dir.read("run/record.jsonl") + "{\"cut";
    dir.write("run/record.jsonl", &record);
    dir.refuses(
        &format!("{RUN} -- sh solver.sh fast"),
        "the command was `sh solver.sh`, and is now `sh solver.sh fast`",
    );
    dir.refuses(
        &format!("{RUN} --time-limit 3 -- sh solver.sh"),
        "the time limit was 10 s, and is now 3 s",
    );
    dir.refuses(
        &format!("{RUN} --memory-limit 99 -- sh solver.sh"),
        "the memory limit was 1024 MiB",
    );
    dir.refuses(&format!("{RUN} --shard 1/2 -- sh solver.sh"), "a different set of cases");
    dir.write("solver.sh", "true");
    dir.refuses(&format!("{RUN} -- sh solver.sh"), "the hash of the solver's files was");
    dir.write("cases/2.txt", "3");
    dir.refuses(&format!("{RUN} -- sh solver.sh"), "a different set of cases");
    assert_eq!(dir.read("run/record.jsonl"), record);

    dir.refuses("gridlab run mountain --inputs cases --out cases --resume", "not empty");
    dir.write("old/record.jsonl", include_str!("../../../../testdata/records/format-1-old.jsonl"));
    dir.refuses("gridlab run ice --seeds 0 --out old --resume", "too old");
}

#[test]
fn a_run_that_is_still_going_cannot_be_resumed() {
    let dir = one_cell_cases(1);
    dir.write("solver.sh", "touch started; sleep 1000");
    let line = format!("{RUN} --time-limit 999 -- sh solver.sh");
    let mut run = start(&dir, "", line.strip_prefix("gridlab ").unwrap());
    wait_until("the solver starts", || dir.path("started").exists());
    let second = dir.run(&line);
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(
        second.status == 2 && second.stderr.contains("another run is writing to run"),
        "{second:?}"
    );
}

#[test]
fn a_run_stops_when_its_solver_changes_but_not_for_a_touch() {
    let dir = one_cell_cases(3);
    let edit = "touch solver.sh; if [ $height = 2 ]; then echo >> solver.sh; fi";
    dir.write("solver.sh", format!("{ONE_CELL_SOLVER}; {edit}\n"));
    dir.refuses(&format!("{RUN} -- sh solver.sh"), "solver.sh has changed, so the run stops");
    assert_eq!(column(&dir, "run", "case"), json!(["1.txt"]));
}

#[test]
fn any_change_to_a_file_in_the_arguments_stops_the_run() {
    for (argument, change) in [
        ("p.json", "echo 2 >> p.json"),
        ("--settings=p.json", "echo 2 > p.json"),
        ("x=p.json", "rm p.json"),
        ("new.log", "touch new.log"),
    ] {
        for (height, kept) in [(1, 0), (3, 2)] {
            let dir = one_cell_cases(4);
            dir.write("p.json", "1\n");
            dir.write(
                "solver.sh",
                format!("{ONE_CELL_SOLVER}; [ $height != {height} ] || {change}"),
            );
            dir.refuses(&format!("{RUN} -- sh solver.sh {argument}"), "name it with --writes");
            assert_eq!(dir.read("run/record.jsonl").lines().count(), kept, "{change}");
        }
    }
}

#[test]
fn only_streams_and_the_files_that_the_solver_writes_may_change() {
    let dir = one_cell_cases(3);
    ["p.json", "old.log"].iter().for_each(|name| dir.write(name, "0\n"));
    dir.write("solver.sh", format!("{ONE_CELL_SOLVER}; echo >> old.log; echo $height > new.log"));
    let solver = "-- sh solver.sh p.json old.log --log=new.log /dev/stdout /dev/fd/1";
    let line = format!("{RUN} --jsonl --writes ./old.log --writes new.log {solver}");
    assert_eq!(dir.run_after("true", &format!("{line} >> printed")).status, 0);
    dir.ok(&line);
    dir.refuses(&format!("{RUN} {solver}"), "name any file that it writes with --writes");
    dir.write("p.json", "0\n1\n");
    dir.refuses(&line, "the hash of the solver's files was");
    std::fs::remove_file(dir.path("p.json")).unwrap();
    dir.refuses(&line, "cannot resume run");
}

#[test]
fn a_variable_that_is_set_in_the_command_cannot_change_on_resuming() {
    let dir = one_cell_cases(1);
    dir.ok(&format!("{RUN} -- env V=2 sh solver.sh"));
    dir.refuses(&format!("{RUN} -- env V=1 sh solver.sh"), "the command was `env 'V=2' sh");
}

#[test]
fn a_case_whose_answer_is_lost_or_changed_is_run_again() {
    for is_format_2 in [true, false] {
        let dir = one_cell_cases(4);
        let line = format!("{RUN} -- sh solver.sh");
        dir.ok(&line);
        if is_format_2 {
            let record = dir.read("run/record.jsonl").replace("answer_sha256", "unknown");
            dir.write("run/record.jsonl", record.replace("\"format\":5", "\"format\":2"));
        }
        std::fs::remove_file(dir.path("run/out/1.txt")).unwrap();
        dir.write("run/out/3.txt", "");
        dir.write("run/in/4.txt", "");
        dir.write("calls", "");
        let note = "note: run again, as the stored answer is lost or changed: 1.txt and 1 more\n";
        assert!(dir.run(&line).stderr.starts_with(note));
        let files = ["calls", "run/out/3.txt", "run/in/4.txt"].map(|name| dir.read(name));
        assert_eq!(files, ["1\n3\n", "1 1\n1 1\n1 1\n", "4\n"]);
        assert_eq!(column(&dir, "run", "score"), json!([99_999, 99_998, 99_997, 99_996]));
    }
}
