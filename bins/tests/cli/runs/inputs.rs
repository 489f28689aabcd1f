//! Choosing the cases of a run.

use super::{column, json_of, one_cell_cases};
use crate::{SAMPLES, TestDir};
use serde_json::{Value, json};

#[test]
fn seeds_come_as_lists_and_records_hold_them() {
    let dir = TestDir::new();
    dir.ok("gridlab run mountain --seeds 10-11,3,7 --size 1 --out list");
    assert_eq!(column(&dir, "list", "seed"), json!([3, 7, 10, 11]));
    assert_eq!(dir.read("list/in/0007.txt"), dir.ok("gridlab gen mountain --seed 7 --size 1"));
    for seed in [5, u64::MAX] {
        dir.write("seeds", seed.to_string());
        dir.ok(&format!(
            "gridlab run mountain --seeds seeds --size 2 --density 0.5 --out files/{seed}"
        ));
    }
    assert_eq!(column(&dir, "files", "seed"), json!([u64::MAX, 5]));
    assert!(dir.ok("gridlab report files").contains("  seed 5\n"));
}

#[test]
fn files_are_taken_in_the_order_of_their_numbers_under_any_name() {
    let dir = one_cell_cases(10);
    dir.write("cases/record.jsonl", "1\n");
    let run =
        json_of(&dir.ok("gridlab run --inputs cases mountain --json --out run -- sh solver.sh"));
    assert_eq!(
        json!([1, 9, 10].map(|case| &run["cases"][case]["case"])),
        json!(["2.txt", "10.txt", "record.jsonl"])
    );
    assert_eq!(json_of(&dir.ok("gridlab report run --json")), run);
}

#[test]
fn answers_in_a_folder_are_passed_over_and_files_can_be_named() {
    let dir = TestDir::new();
    for (name, text) in [("a.in", "2"), ("a.out", "1 1\n1 1"), ("b.txt", "3"), ("c.ans", "")] {
        dir.write(&format!("mountain/{name}"), text);
    }
    dir.write("mountain/more/d.txt", "4");
    let ran = dir.run("gridlab run mountain --inputs mountain --out folder");
    let notes = "note: skipped, as it is an answer: mountain/a.out and 1 more\n\
        note: skipped, as it is a folder: mountain/more\n";
    assert!(ran.stderr.starts_with(notes), "{ran:?}");
    assert_eq!(column(&dir, "folder", "case"), json!(["a.in", "b.txt"]));
    dir.ok("gridlab run mountain --inputs mountain/a.out mountain/a.in --inputs mountain/b.txt --out files");
    assert_eq!(column(&dir, "files", "case"), json!(["a.in", "a.out", "b.txt"]));
    dir.refuses(
        "gridlab run mountain --inputs mountain mountain/a.in",
        "two inputs are called a.in",
    );

    dir.write("park/sample.txt", SAMPLES[2].1);
    dir.write("park/cut.txt", "3\n");
    dir.refuses("gridlab run park --inputs park", "cut.txt: line 2");
}

#[test]
fn backups_are_no_cases_and_a_repeated_input_gets_a_note() {
    let dir = one_cell_cases(2);
    for name in ["1.txt~", "#1.txt#", ".1.txt.swp", "1.txt:Zone.Identifier"] {
        dir.write(&format!("cases/{name}"), "7");
    }
    dir.write("cases/copy.txt", "1\r\n");
    let ran = dir.run("gridlab run mountain --inputs cases --out run");
    assert!(ran.stderr.contains("has the same input: copy.txt (like 1.txt)\n"), "{ran:?}");
    assert_eq!(column(&dir, "run", "case"), json!(["1.txt", "2.txt", "copy.txt"]));
}

/// Runs one task of a job array that goes from `first` to `last`.
fn slurm_task(dir: &TestDir, number: u32, [first, last]: [u32; 2], flags: &str) {
    dir.write("slurm.sh", include_str!("../../../../recipes/slurm.sh"));
    let array = format!(
        "export SLURM_ARRAY_TASK_ID={number} SLURM_ARRAY_TASK_MIN={first} SLURM_ARRAY_TASK_MAX={last}"
    );
    let line = format!("bash slurm.sh runs/big mountain --inputs cases {flags} -- sh solver.sh");
    let ran = dir.run_after(&array, &line);
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn a_slurm_array_may_count_from_0_set_the_jobs_and_outnumber_the_cases() {
    for (cases, array) in [(7, [0, 2]), (2, [0, 3]), (2, [1, 4])] {
        let dir = one_cell_cases(cases);
        (array[0]..=array[1]).for_each(|number| slurm_task(&dir, number, array, "--jobs 1"));
        let report = dir.run("gridlab report runs/big");
        assert!(
            report.stdout.contains(&format!("{cases} ok")) && report.stderr.is_empty(),
            "{report:?}"
        );
    }
}

#[test]
fn the_slurm_scripts_shards_make_one_run() {
    let dir = one_cell_cases(7);
    let task = |number| slurm_task(&dir, number, [1, 3], "");
    [1, 3, 1].into_iter().for_each(task);
    assert_eq!(dir.read("calls"), "1\n4\n7\n3\n6\n");
    assert_eq!(
        dir.run("gridlab report runs/big").stderr,
        "warning: only 2 of 3 shards have a case; 2/3 has none\n"
    );
    task(2);
    assert_eq!(column(&dir, "runs/big", "parameter"), Value::from_iter((1..=7).map(f64::from)));
    assert_eq!(dir.run("gridlab report runs/big").stderr, "");
    let list = json_of(&dir.ok("gridlab list --json"));
    assert_eq!(json!([&list[0]["run"], &list[0]["ok"], &list[1]]), json!(["runs/big", 7, null]));
}
