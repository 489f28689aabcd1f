//! What runs remember, `list` and `best`.

use super::{column, json_of, one_cell_cases};
use crate::{TestDir, feed};
use serde_json::{Value, json};

#[test]
fn a_record_says_which_version_ran_and_when() {
    let dir = one_cell_cases(1);
    let run = |out: &str| {
        let mut command = dir.command(&format!(
            "gridlab run mountain --inputs cases --json --out {out} -- sh solver.sh"
        ));
        let ran = feed(command.env("GIT_CEILING_DIRECTORIES", dir.path("..")), b"");
        json_of(&ran.stdout)["cases"][0].take()
    };
    let outside = run("outside");
    assert!(outside["git_commit"].is_null() && outside["started"].as_str() > Some("2025-01-01T"));
    dir.ok("git init");
    dir.ok("git add solver.sh");
    dir.ok("git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m first");
    let clean = run("clean");
    assert_eq!(
        json!([clean["git_commit"], clean["git_dirty"]]),
        json!([dir.ok("git rev-parse HEAD").trim(), false])
    );
    assert_eq!(clean["solver_sha256"], outside["solver_sha256"]);
    dir.write("solver.sh", "echo 1 1");
    let edited = run("edited");
    assert!(edited["git_dirty"] == true && edited["solver_sha256"] != clean["solver_sha256"]);
}

#[test]
fn only_our_solver_or_the_bound_can_prove_an_answer() {
    let dir = TestDir::new();
    dir.write("in", "2 1\n0 0");
    dir.write("other", "2 1\n0 0");
    dir.write("best.sh", "echo Proven optimal >&2; echo 1 1 1 2 1 1");
    dir.write("poor.sh", "echo Proven optimal >&2; echo 1 2 1 1 1 1");
    let ours = env!("CARGO_BIN_EXE_gridlab");
    for (arguments, proven) in [
        ("-j 1".into(), Some("1 of 1 proven")),
        (format!("-- {ours} solve mountain --effort 1"), Some("1 of 1 proven")),
        (format!("-- {ours} solve mountain other"), None),
        ("-- --quiet".into(), None),
        ("-- sh best.sh".into(), None),
        ("--bound -- sh best.sh".into(), Some("1 of 1 proven")),
        ("--bound -- sh poor.sh".into(), Some("0 of 1 proven")),
    ] {
        let table = dir.ok(&format!("gridlab run mountain --inputs in {arguments}"));
        let line = table.lines().find_map(|line| line.strip_prefix("Optimal:  "));
        assert_eq!(line, proven, "{arguments}");
    }
    dir.ok("gridlab run mountain --inputs other --out unchecked -- sh best.sh");
    let both = dir.ok("gridlab report runs/mountain-001 unchecked");
    assert!(both.contains("Optimal:  1 of 1 proven, and 1 not checked\n"), "{both}");
    let park =
        format!("gridlab run park --seeds 0-2 --size 9 --bound -- {ours} solve park --quiet");
    assert!(dir.ok(&park).contains("Optimal:  3 of 3 proven\n"));
}

/// Three runs under `runs`, on the boards `2 1` and `1 2`. Two moves level either, and three do too.
fn rival_runs() -> TestDir {
    let dir = TestDir::new();
    dir.write("cases/left.txt", "2 1");
    dir.write("cases/right.txt", "1 2");
    for (run, left, right) in [
        ("a", "echo 1 1 1 2 1 1", "echo 1 1 1 2 1 2"),
        ("b", "echo 1 2 1 1 1 1", "echo 1 2 1 1 1 2"),
        ("c", "echo 1 1 1 2 1 1", "false"),
    ] {
        dir.write(
            "solver.sh",
            format!("read first _; if [ $first = 2 ]; then {left}; else {right}; fi"),
        );
        dir.run(&format!(
            "gridlab run mountain --inputs cases --out runs/{run} --note try-{run} -- sh solver.sh"
        ));
    }
    dir
}

#[test]
fn list_measures_each_run_against_the_best_on_the_same_inputs() {
    let dir = rival_runs();
    dir.write(
        "runs/old/record.jsonl",
        include_str!("../../../../testdata/records/format-1-new.jsonl"),
    );
    dir.write("runs/broken/record.jsonl", "oops\n");
    let ran = dir.run("gridlab list --json");
    assert!(
        ran.status == 0 && ran.stderr.starts_with("warning: runs/broken/record.jsonl: line 1"),
        "{ran:?}"
    );
    let row = |run: &Value| {
        json!(["run", "note", "ok", "bests", "mean", "relative"].map(|key| &run[key]))
    };
    let near = (1.0 + 99_997.0 / 99_998.0) / 2.0;
    let expected = json!([
        ["runs/a", "try-a", 2, 1, 99_997.5, near],
        ["runs/b", "try-b", 2, 1, 99_997.5, near],
        ["runs/c", "try-c", 1, 1, 49_999.0, 0.5],
    ]);
    let list = json_of(&ran.stdout);
    assert_eq!(json!([0, 1, 2].map(|run| row(&list[run]))), expected);
    assert_eq!(
        json!([&list[3]["problem"], &list[3]["ok"], &list[3]["relative"]]),
        json!(["ice", 3, 0.75])
    );

    let table = dir.ok("gridlab list runs");
    let words: Vec<&str> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(
        [&words[..2], &words[4..8], &words[words.len() - 3..]].concat(),
        ["runs/c", "mountain", "1/2", "49999.0", "50.0000%", "1", "try-c", "sh", "solver.sh"]
    );
    assert_eq!(json_of(&dir.ok("gridlab list runs/a --json"))[0]["relative"], 1.0);
    assert_eq!(json_of(&dir.ok("gridlab list . --json")).as_array().unwrap().len(), 4);
}

#[test]
fn best_gathers_a_run_of_the_answers_that_score_most_today() {
    let dir = rival_runs();
    let ran = dir.run("gridlab best runs --out best");
    assert_eq!((ran.status, ran.stderr.as_str()), (0, "The run is kept in best\n"));
    assert_eq!(column(&dir, "best", "source"), json!(["runs/a", "runs/b"]));
    assert_eq!(
        dir.ok("gridlab score mountain best/in/right.txt best/out/right.txt"),
        "Score = 99998\n"
    );
    assert!(dir.ok("gridlab compare runs/a best").contains("1 wins, 1 ties, 0 losses"));
    dir.refuses("gridlab best runs --out best", "not empty");

    dir.write("runs/b/out/right.txt", "9 9");
    dir.write("runs/a/in/left.txt", "5");
    let ran = dir.run("gridlab best runs --out again");
    assert!(
        ran.stderr
            .contains("runs/b: the answer to right.txt was recorded as 99998, but is illegal"),
        "{ran:?}"
    );
    assert_eq!(column(&dir, "again", "score"), json!([99_998, 99_997]));
    assert_eq!(dir.read("again/in/left.txt"), "2 1\n");
    assert_eq!(dir.run("gridlab best runs/c --out failed").status, 1);
}

#[test]
fn best_keeps_inputs_of_one_name_apart_and_stays_in_its_folder() {
    let dir = TestDir::new();
    for height in [1, 2] {
        dir.write("in.txt", height.to_string());
        dir.ok("gridlab run mountain --inputs in.txt");
    }
    dir.ok("gridlab best runs --out best");
    assert_eq!(column(&dir, "best", "score"), json!([99_999, 99_998]));
    assert_eq!(column(&dir, "best", "optimal"), json!([true, true]));
    let record = dir.read("runs/mountain-002/record.jsonl").replace("in.txt", "../../../in.txt");
    dir.write("runs/mountain-002/record.jsonl", record);
    dir.refuses("gridlab best runs/mountain-002 --out other", "is not a file's name");
}

#[test]
fn best_can_be_tried_again_after_it_has_failed() {
    let dir = rival_runs();
    assert_eq!(dir.run_after(crate::FULL_DISK, "gridlab best runs --out best").status, 2);
    dir.ok("gridlab best runs --out best");
    assert_eq!(column(&dir, "best", "score"), json!([99_998, 99_998]));
    assert!(!dir.run("gridlab best runs --out best").stderr.contains("resume"));
}
