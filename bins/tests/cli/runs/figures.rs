//! The figures that a solver prints on stderr.

use super::tables::csv_of;
use super::{ONE_CELL_SOLVER, json_of, one_cell_cases, run_script};
use crate::TestDir;
use serde_json::{Value, json};

/// The figures of a case whose solver prints `stderr`.
fn figures_of(stderr: &str) -> Value {
    let dir = TestDir::new();
    dir.write("log", stderr);
    run_script(&dir, "run", 99.0, "cat log >&2; echo 1 1")["figures"].take()
}

#[test]
fn the_last_number_of_each_name_counts() {
    let lines = "games = 1\ngames=4821\r\n rate = .5e-3 \rhash = 18446744073709551615\nloss = -2\n\
        stale = 1\nstale = nan\nScore = 7\ntwo words = 1\nunit = 3 ms\nx = 1, y = 2\n= 4\n9 = 9\n";
    let figures = json!({ "games": 4821, "rate": 0.0005, "hash": u64::MAX, "loss": -2 });
    assert_eq!(figures_of(lines), figures);
}

#[test]
fn names_are_limited_in_number_and_length() {
    let many = String::from_iter((10..99).map(|number| format!("n{number} = 1\n")));
    let last = Value::from_iter((83..99).map(|number| (format!("n{number}"), 1)));
    assert_eq!(figures_of(&many), last);
    let [longest, too_long] = [32, 33].map(|length| "a".repeat(length));
    assert_eq!(figures_of(&format!("{longest} = 1\n{too_long} = 1")), json!({ longest: 1 }));
}

#[test]
fn no_figure_comes_from_the_start_or_a_cut_line_of_a_long_log() {
    let kept = "s = 2\nlast = 3\n";
    let (before, after) = ("\n".repeat(1 << 20), "\n".repeat((512 << 10) - kept.len()));
    let log = format!("games = 1\n{before}game{kept}{after}");
    assert_eq!(figures_of(&log), json!({ "last": 3 }));
}

#[test]
fn figures_are_columns_with_means_and_replace_none_of_ours() {
    let dir = one_cell_cases(2);
    let prints = "echo games = $height; echo score = 5; [ $height = 2 ] || echo format = 9; \
        echo wide_enough_to_take_all_the_room = 1; echo wider_than_the_room_that_is_left = 1";
    dir.write("solver.sh", format!("{ONE_CELL_SOLVER}; ({prints}) >&2"));
    let table = dir.ok("gridlab run mountain --inputs cases --out run -- sh solver.sh");
    let header = Vec::from_iter(table.lines().next().unwrap().split_whitespace().skip(4));
    assert_eq!(header, ["format", "games", "solver.score"]);
    for line in
        ["Mean games: 1.5", "Mean format: 9.0", "Mean wider_than_the_room_that_is_left: 1.0"]
    {
        assert!(table.lines().any(|printed| printed == line), "{table}");
    }
    let row = csv_of(&dir, "gridlab report run --csv")[1].take();
    let cells = ["games", "score", "solver.score", "format"].map(|column| &row[column]);
    assert_eq!(json!(cells), json!(["2", "99998", "5", ""]));
    let report = json_of(&dir.ok("gridlab report run --json"));
    assert_eq!(report["summary"]["mean_figures"]["games"], 1.5);
}
