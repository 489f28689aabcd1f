//! What the summary says, and CSV.

use super::{ONE_CELL_SOLVER, json_of, one_cell_cases};
use crate::TestDir;
use serde_json::{Value, json};

/// The rows of a command's CSV, each with its fields by the names of their columns.
pub(super) fn csv_of(dir: &TestDir, line: &str) -> Value {
    let text = dir.run(line).stdout;
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let rows = reader.deserialize::<std::collections::HashMap<String, String>>();
    rows.map(|row| json!(row.unwrap())).collect()
}

#[test]
fn list_is_the_table_of_the_solvers_in_several_folders() {
    let dir = TestDir::new();
    dir.write("in", "2 1");
    dir.write("answers/in", "1 2 1 1 1 1");
    dir.ok("gridlab run mountain --inputs in --bound --out ours/a");
    dir.ok("gridlab run mountain --inputs in --bound --out theirs/b --answers answers");
    dir.ok("gridlab run mountain --inputs in --out theirs/c -- cat answers/in");
    let rows = csv_of(&dir, "gridlab list theirs ours ./ours/a --csv");
    let figures = |row: &Value| {
        let is_timed = row["mean_seconds"] != "";
        json!([row["run"], row["bests"], row["mean_gap"], row["proven_optimal"], is_timed])
    };
    assert_eq!(
        Value::from_iter(rows.as_array().unwrap().iter().map(figures)),
        json!([
            ["theirs/b", "0", "1.0", "0", false],
            ["theirs/c", "0", "", "", true],
            ["ours/a", "1", "0.0", "1", true]
        ])
    );
    let listed = json_of(&dir.ok("gridlab list ours --json"));
    assert!(listed[0].as_object().unwrap().keys().eq(rows[0].as_object().unwrap().keys()));
}

#[test]
fn no_name_or_note_becomes_a_formula_and_a_negative_score_stays_a_number() {
    let dir = TestDir::new();
    dir.write("@in", "1");
    for (number, note) in ["=1+1", "+a", "-a", "@a", "＝a"].into_iter().enumerate() {
        dir.ok(&format!("gridlab run mountain --inputs @in --out ={number} --note {note},\";=b\n"));
        let case = csv_of(&dir, &format!("gridlab report ={number} --csv"))[0].take();
        let run = csv_of(&dir, &format!("gridlab list ={number} --csv"))[0].take();
        let (note, name) = (format!("'{note},\";'=b\\n"), format!("'={number}"));
        assert_eq!(json!([case["case"], case["run"], case["note"]]), json!(["'@in", name, note]));
        assert_eq!(json!([run["run"], run["note"]]), json!([name, note]));
    }
    dir.write("record.jsonl", include_str!("../../../../testdata/records/format-2.jsonl"));
    assert!(dir.run("gridlab report record.jsonl --csv").stdout.contains(",0,-50001,"));
}

#[test]
fn no_cell_is_a_formula_under_a_comma_a_semicolon_or_a_tab() {
    let dir = one_cell_cases(1);
    let text = "x;=1+1;y;\"\"@a\t=2,=3;\u{a0}+4";
    dir.write("answers/1.txt", text);
    dir.run(&format!(
        "gridlab run mountain --inputs cases --answers answers --note {text} --out r/a"
    ));
    let record = dir.read("r/a/record.jsonl");
    dir.write("r/a/record.jsonl", record.replacen('{', r#"{"figures":{"a;=1":2},"#, 1));
    for line in ["gridlab report r --csv", "gridlab list r --csv"] {
        let csv = dir.run(line).stdout;
        assert!(csv.contains("x;'=1+1;y"), "{csv}");
        for separator in *b",;\t" {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true);
            for row in reader.from_reader(csv.as_bytes()).records().map(Result::unwrap) {
                let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']);
                assert!(!row.iter().any(is_formula), "{row:?}");
            }
        }
    }
}

#[test]
fn list_shows_commands_marks_unlike_inputs_and_passes_over_a_broken_link() {
    let dir = one_cell_cases(2);
    dir.ok("gridlab run mountain --inputs cases -- sh solver.sh fast");
    dir.ok("gridlab run mountain --inputs cases/2.txt cases/1.txt -- sh solver.sh slow");
    dir.ok("gridlab run ice --seeds 0 --size 4");
    let alike = dir.run("gridlab list");
    assert!(alike.stdout.contains("  sh solver.sh fast\n") && alike.stdout.contains(" CPU "));
    assert!(!alike.stdout.contains("inputs") && alike.stderr.is_empty(), "{alike:?}");

    std::os::unix::fs::symlink("gone", dir.path("runs/latest")).unwrap();
    let linked = dir.run("gridlab list");
    assert_eq!((linked.status, &linked.stdout), (0, &alike.stdout));
    assert!(linked.stderr.contains("runs/latest"), "{linked:?}");
    dir.refuses("gridlab list runs/latest", "runs/latest");

    dir.ok("gridlab run mountain --inputs cases/1.txt -- sh solver.sh");
    let unlike = dir.run("gridlab list");
    assert!(unlike.stdout.contains(" inputs ") && unlike.stderr.contains("different inputs"));
}

#[test]
fn one_csv_holds_the_cases_of_several_problems_and_solvers() {
    let dir = one_cell_cases(1);
    dir.ok("gridlab run park --seeds 0 --size 4 --out runs/a");
    dir.ok("gridlab run mountain --inputs cases --out runs/b");
    dir.ok("gridlab run mountain --inputs cases --out runs/c -- sh solver.sh");
    let rows = csv_of(&dir, "gridlab report runs runs/a --csv");
    let names = rows.as_array().unwrap().iter().map(|row| json!([row["problem"], row["run"]]));
    assert_eq!(
        Value::from_iter(names),
        json!([["mountain", "runs/b"], ["mountain", "runs/c"], ["park", "runs/a"]])
    );
    dir.refuses("gridlab report runs", "a case of mountain among cases of park");
}

#[test]
fn lines_that_say_nothing_are_left_out() {
    let dir = one_cell_cases(6);
    let summary = |flags: &str| dir.ok(&format!("gridlab run mountain {flags} -- sh solver.sh"));
    let no_gaps = summary("--inputs cases --bound");
    assert!(!no_gaps.contains("Worst") && !no_gaps.contains("by blocks"), "{no_gaps}");
    let few = summary("--inputs cases/1.txt cases/2.txt");
    assert!(few.contains("Worst:    2.txt") && !few.contains("by blocks"), "{few}");
    assert!(
        summary("--inputs cases").contains("Mean score by blocks:\n  1 to 2: 99998.5 (n = 2)\n")
    );
}

#[test]
fn the_cases_of_several_runs_have_their_runs_name() {
    let dir = one_cell_cases(2);
    for (run, case) in [("a", 1), ("b", 2)] {
        dir.write("in", case.to_string());
        dir.ok(&format!("gridlab run mountain --inputs in --out {run} -- sh solver.sh"));
    }
    let table = dir.ok("gridlab report a b");
    assert!(
        table.starts_with("run  case") && table.contains("\nb    in    ok       99998"),
        "{table}"
    );
    assert!(dir.ok("gridlab report a").starts_with("case"));
}

#[test]
fn a_case_carries_the_warning_that_its_time_was_too_short() {
    let dir = one_cell_cases(1);
    dir.write("park.txt", dir.ok("gridlab gen park --seed 0 --size 300"));
    dir.write("note", dir.run("park park.txt --time-limit 0.001").stderr);
    dir.write("solver.sh", format!("cat note >&2; {ONE_CELL_SOLVER}"));
    let warning = "the time limit is too short for this size; it needs";
    let ran = dir.run("gridlab run mountain --inputs cases --out run -- sh solver.sh");
    assert!(ran.stderr.starts_with(&format!("warning: 1.txt: {warning}")), "{ran:?}");
    assert!(dir.ok("gridlab report run").contains(warning));
}
