//! `report` and `compare` on stored records.

use super::{column, json_of, one_cell_cases};
use crate::TestDir;
use serde_json::{Value, json};

const OLD: &str = include_str!("../../../../testdata/records/format-1-old.jsonl");
const NEW: &str = include_str!("../../../../testdata/records/format-1-new.jsonl");
const FORMAT_2: &str = include_str!("../../../../testdata/records/format-2.jsonl");
const FORMAT_3: &str = include_str!("../../../../testdata/records/format-3.jsonl");
const FORMAT_4: &str = include_str!("../../../../testdata/records/format-4.jsonl");
const FORMAT_5: &str = include_str!("../../../../testdata/records/format-5.jsonl");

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

#[test]
fn format_2_opens_whole() {
    let dir = TestDir::new();
    dir.write("record.jsonl", FORMAT_2);
    let mut lines = Value::from_iter(FORMAT_2.lines().map(json_of));
    lines[0].as_object_mut().unwrap().remove("plan").unwrap();
    let report = json_of(&dir.run("gridlab report record.jsonl --json").stdout);
    assert_eq!(report["cases"], lines);
    let figures =
        ["failed", "proven_optimal", "total", "peak_memory_mib"].map(|key| &report["summary"][key]);
    assert_eq!(json!(figures), json!([2, 1, 99_000 + 99_100 - 50_001, 1031.5]));
    // The scores that count are 99,000, 99,100, 0 and -50,001.
    assert!(
        (report["summary"]["std_dev"].as_f64().unwrap() - 74_472.4).abs() < 1.0,
        "{}",
        report["summary"]["std_dev"]
    );
}

#[test]
fn in_format_2_an_answer_without_a_bound_was_not_checked() {
    let dir = TestDir::new();
    dir.write("record.jsonl", FORMAT_2.replace("\"bound\":", "\"unknown\":"));
    assert_eq!(column(&dir, "record.jsonl", "optimal"), json!([true, null, null, null]));
}

#[test]
fn formats_3_to_5_open_whole() {
    let dir = TestDir::new();
    for record in [FORMAT_3, FORMAT_4, FORMAT_5] {
        dir.write("record.jsonl", record);
        let mut lines = Value::from_iter(record.lines().map(json_of));
        for line in lines.as_array_mut().unwrap() {
            line.as_object_mut().unwrap().remove("plan");
        }
        assert_eq!(json_of(&dir.run("gridlab report record.jsonl --json").stdout)["cases"], lines);
    }
}

#[test]
fn a_file_without_end_is_refused() {
    let dir = TestDir::new();
    dir.refuses("gridlab report /dev/zero", "line 1: not a case record: the line is far longer");
    let ran = dir.run_after("true", "yes | gridlab report /dev/stdin");
    assert!(ran.stderr.contains("line 1: not a case record"), "{ran:?}");
}

#[test]
fn the_warning_of_an_unfinished_run_is_true_however_records_are_joined() {
    let dir = one_cell_cases(6);
    let run = |out: &str, inputs: &str| {
        dir.ok(&format!("gridlab run mountain -j 1 --out {out} --inputs {inputs} -- sh solver.sh"));
        dir.read(&format!("{out}/record.jsonl"))
    };
    let planned = run("a", "cases/1.txt cases/2.txt cases/3.txt cases/4.txt");
    let unfinished = String::from_iter(planned.split_inclusive('\n').take(2));
    let (rest, others) = (run("b", "cases/3.txt cases/4.txt"), run("c", "cases/5.txt cases/6.txt"));
    let warnings = |records: &[&str]| {
        dir.write("joined.jsonl", records.concat());
        dir.run("gridlab report joined.jsonl").stderr
    };
    let warning = "warning: joined.jsonl: only 2 of 4 cases finished\n";
    assert_eq!(warnings(&[&unfinished, &others]), warning);
    assert_eq!(warnings(&[&others, &unfinished]), warning);
    assert_eq!(warnings(&[&unfinished, &others, &rest]), "");
    dir.write("a/record.jsonl", unfinished);
    assert_eq!(dir.run("gridlab report a b").stderr, "");
    let other_run = NEW.replace(".txt", ".in");
    assert!(warnings(&[OLD.split_once('\n').unwrap().1, &other_run]).contains("only 4 of 5 cases"));
}

#[test]
fn a_note_says_what_differs_between_runs() {
    let dir = one_cell_cases(2);
    dir.ok("gridlab run mountain --inputs cases/1.txt --out a -- sh solver.sh");
    dir.ok("gridlab run mountain --inputs cases/2.txt --out b --time-limit 5 -- sh solver.sh x");
    let notes = "note: the command differs: `sh solver.sh` and `sh solver.sh x`\nnote: the time limit differs: 10 s and 5 s\n";
    assert_eq!(dir.run("gridlab report a b").stderr, notes);
    dir.write("solver.sh", "echo 1 1");
    dir.ok("gridlab run mountain --inputs cases/1.txt --out c -- sh solver.sh");
    assert!(
        dir.run("gridlab report b c").stderr.contains("the hash of the solver's files differs")
    );
    // Two solvers that are compared are meant to differ, but their limits are not.
    assert_eq!(dir.run("gridlab compare a c").stderr, "");
    dir.ok("gridlab run mountain --inputs cases/1.txt --out d --time-limit 5 -- sh solver.sh x");
    assert_eq!(
        dir.run("gridlab compare a d").stderr,
        "note: the time limit differs: 10 s and 5 s\n"
    );
}

#[test]
fn a_failure_is_never_a_gain_where_legal_answers_score_below_zero() {
    let dir = TestDir::new();
    let line = "gridlab run mountain --seeds 0-1 --size 150 --out";
    dir.ok(&format!("{line} works -- gridlab solve mountain --effort 0")
        .replace("-- gridlab", &format!("-- {}", env!("CARGO_BIN_EXE_gridlab"))));
    dir.run(&format!("{line} fails -- false"));
    let figures = |run: &str| {
        json_of(&dir.run(&format!("gridlab report {run} --json")).stdout)["summary"].take()
    };
    for key in ["mean", "total"] {
        let [works, fails] = ["works", "fails"].map(|run| figures(run)[key].as_f64().unwrap());
        assert!(fails < works && works < 0.0, "{key}");
    }
    assert_eq!(column(&dir, "fails", "score"), json!([0, 0]));
    let comparison = || json_of(&dir.ok("gridlab compare works fails --json"));
    assert!(comparison()["mean_difference"].as_f64().unwrap() < 0.0);

    // Format 1 does not say how low a legal score can be.
    dir.write(
        "fails/record.jsonl",
        dir.read("fails/record.jsonl").replace("failure_score", "unknown"),
    );
    let figures = ["losses", "mean_difference"].map(|key| comparison()[key].take());
    assert_eq!(json!(figures), json!([2, 0.0]));
}

#[test]
fn compare_lists_the_biggest_wins_and_losses() {
    let dir = TestDir::new();
    let record = |scores: &[i64]| {
        let line = |(number, score): (usize, &i64)| {
            let mut case = json_of(OLD.lines().next().unwrap());
            (case["problem"], case["score"], case["planned"]) =
                (json!("mountain"), json!(score), json!(scores.len()));
            (case["case"], case["input_sha256"]) =
                (json!(number.to_string()), json!(number.to_string()));
            format!("{case}\n")
        };
        String::from_iter(scores.iter().enumerate().map(line))
    };
    dir.write("old", record(&[0; 9]));
    dir.write("new", record(&[10, 20, 30, 40, 0, -1, -2, -3, -4]));
    let comparison = json_of(&dir.ok("gridlab compare old new --json"));
    let differences = |key: &str| {
        Value::from_iter(
            comparison[key].as_array().unwrap().iter().map(|pair| pair["difference"].clone()),
        )
    };
    assert_eq!(differences("biggest"), json!([40, 30, 20, -4, -3, -2]));
    assert_eq!(differences("pairs"), json!([10, 20, 30, 40, 0, -1, -2, -3, -4]));
    assert!(dir.ok("gridlab compare old new").contains("  8: 0 -> -4 (-4)\n"));
}
