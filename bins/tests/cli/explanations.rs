//! `explain`, on answers that can be worked out by hand.

use crate::{SAMPLES, TestDir};
use serde_json::{Value, json};

fn case(input: &str, answer: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("in", input);
    dir.write("out", answer);
    dir
}

fn json_of(dir: &TestDir, arguments: &str) -> Value {
    serde_json::from_str(&dir.ok(&format!("gridlab explain {arguments} --json"))).unwrap()
}

#[test]
fn ice_lists_its_turns() {
    let dir = case("2 2\n..\n##", "0 1\n0 0");
    let first = json!({"turn": 1, "rock": [0, 1], "crushed": 0.5, "survival": 0.5, "points_lost": 500_000.0, "gap": 0.0});
    let last = json!({"turn": 2, "rock": [0, 0], "crushed": 0.5, "survival": 0.0, "points_lost": 0.0, "gap": 0.0});
    let expected = json!({"score": 500_000, "bound": 500_000, "gap": 0, "costliest": [], "pockets": [1, 1], "turns": [first, last]});
    assert_eq!(json_of(&dir, "ice in out"), expected);
    assert_eq!(json_of(&dir, "ice in out --after 1"), json!([[0.5, 0.0], [0.0, 0.0]]));
    let table = dir.ok("gridlab explain ice in out");
    assert!(
        table.contains("500000.00 points in 2 turns, of which no answer can avoid 500000.00\n"),
        "{table}"
    );
    assert!(table.contains("\nBound: 500000\nGap:   0 points"), "{table}");
}

#[test]
fn mountain_lists_its_paths_as_answers_count() {
    let dir = case("2 3", "1 2  1 1  1 1  1 2  1 2");
    let levels = json!([
        {"level": 1, "moves": 2, "fewest": 2},
        {"level": 2, "moves": 2, "fewest": 1},
        {"level": 3, "moves": 0, "fewest": 0},
    ]);
    let paths = json!([[[1, 2], [1, 1]], [[1, 1]], [[1, 2]], [[1, 2]]]);
    let expected = json!({"score": 99_996, "bound": 99_997, "gap": 1, "moves": 4, "levels": levels, "paths": paths});
    assert_eq!(json_of(&dir, "mountain in out"), expected);
    assert_eq!(dir.ok("gridlab explain mountain in out --after 3"), "0 2\n");
    let table = dir.ok("gridlab explain mountain in out");
    assert!(table.contains("  all         4         3         1\n"), "{table}");
    dir.refuses("gridlab explain mountain in out --after 6", "fewer than 6 steps");
}

#[test]
fn park_lists_its_squares() {
    let dir = case(SAMPLES[2].1, include_str!("../../../testdata/park/sample.answer"));
    let explanation = json_of(&dir, "park in out");
    let kinds = ["passed_twice", "passed_straight", "passed_turning", "unvisited"];
    assert_eq!(json!(kinds.map(|kind| &explanation[kind]["count"])), json!([1, 0, 6, 0]));
    assert_eq!(json!([explanation["straights"], explanation["turns"]]), json!([0, 8]));
    let table = dir.ok("gridlab explain park in out");
    assert!(
        table.contains("passed once, turning          6         4.71    0.673198\n"),
        "{table}"
    );
}

#[test]
fn a_contest_mountain_fits_on_a_screen_and_has_one_figure_called_the_bound() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen mountain --seed 0 --size 8"));
    dir.ok("mountain in --effort 0 -o out");
    let table = dir.ok("gridlab explain mountain in out");
    let bound = dir.ok("gridlab bound mountain in").replace(" =", ":");
    assert!(
        table.lines().count() <= 24 && table.contains(&bound) && !table.contains("bound"),
        "{table}"
    );
}

#[test]
fn an_unfinished_answer_is_explained_as_far_as_it_goes() {
    let dir = TestDir::new();
    for (problem, _) in SAMPLES {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 0 --size 20")));
        let answer = dir.ok(&format!("{problem} in --effort 0"));
        dir.write("whole", &answer);
        dir.write("out", String::from_iter(answer.split_inclusive('\n').take(200)));
        let ran = dir.run(&format!("gridlab explain {problem} in out"));
        assert!(
            ran.status == 0 && ran.stderr.starts_with("note: the answer is unfinished"),
            "{ran:?}"
        );
        assert!(json_of(&dir, &format!("{problem} in out"))["gap"].is_null());
        let board = |answer| json_of(&dir, &format!("{problem} in {answer} --after 100"));
        let [cut, whole] = ["out", "whole"].map(|answer| board(answer).to_string());
        // Park's first square has no length until the route is closed.
        let differences = cut.split(',').zip(whole.split(',')).filter(|(a, b)| a != b).count();
        assert_eq!(differences, usize::from(problem == "park"));
    }
}

#[test]
fn an_illegal_answer_has_no_explanation() {
    let ran = case("2 3\n0 0", "1 2\n1 3").run("gridlab explain mountain in out --json");
    let refusal = "illegal answer: out: line 2: cell 1 3 is outside the board\n";
    assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (1, "", refusal));
}

#[test]
fn a_proven_answer_has_no_gap() {
    let dir = TestDir::new();
    // The tiny inputs need an exhaustive search, and the park's bound rounds to a point above its optimum.
    for (problem, input, excess) in [
        ("ice", dir.ok("gridlab gen ice --seed 0 --size 3 --density 0.2"), 0),
        ("mountain", "2 3 1\n4 4 2\n0 0 0".into(), 0),
        ("park", dir.ok("gridlab gen park --seed 0 --size 40 --density 0.1"), 1),
    ] {
        dir.write("in", input);
        let solved = dir.run(&format!("{problem} in --effort 1000 -o out"));
        assert!(solved.stderr.starts_with("Proven optimal"), "{solved:?}");
        let explained = json_of(&dir, &format!("{problem} in out"));
        assert_eq!(
            json!([explained["bound"], explained["gap"]]),
            json!([crate::last_number(&solved.stderr) + excess, 0])
        );
        assert!(
            explained["costliest"]
                .as_array()
                .is_none_or(|turns| turns.iter().all(|turn| turn["gap"].as_f64() < Some(1.0)))
        );
        let run = dir.ok(&format!("gridlab run {problem} --inputs in --bound --effort 1000"));
        assert!(run.contains("Mean gap: 0.0\n") && run.contains("1 of 1 proven"), "{run}");
    }
}
