//! `run --certificates` and `report --verify`.

use super::{column, json_of};
use crate::TestDir;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const RUN: &str =
    "gridlab run park --seeds 0-2 --size 12 --density 0.1 --effort 100 --jobs 1 --out run --resume";

/// The exit status of checking a run, and these fields of each case's check.
fn checks(dir: &TestDir, run: &str, fields: &[&str]) -> (i32, Value) {
    let ran = dir.run(&format!("gridlab report {run} --verify --json"));
    let row = |check: &Value| Value::from_iter(fields.iter().map(|&field| check[field].clone()));
    (ran.status, json_of(&ran.stdout)["checks"].as_array().unwrap().iter().map(row).collect())
}

/// Changes the second case in the record of `run`.
fn edit_record(dir: &TestDir, edit: impl FnOnce(&mut Value)) {
    let mut cases = Vec::from_iter(dir.read("run/record.jsonl").lines().map(json_of));
    edit(&mut cases[1]);
    dir.write("run/record.jsonl", String::from_iter(cases.iter().map(|case| format!("{case}\n"))));
}

fn add_to_field(dir: &TestDir, field: &str, amount: i64) {
    edit_record(dir, |case| case[field] = json!(case[field].as_i64().unwrap() + amount));
}

/// Replaces a file of the second case, and its hash.
fn forge_file(dir: &TestDir, name: &str, hash_field: &str, bytes: &[u8]) {
    dir.write(name, bytes);
    edit_record(dir, |case| case[hash_field] = json!(format!("{:x}", Sha256::digest(bytes))));
}

#[test]
fn a_proof_is_the_solvers_word_until_the_run_has_certificates() {
    let (dir, fields) = (TestDir::new(), ["finding", "bound", "optimal", "certified_gap"]);
    let all = |row: Value| (0, json!([row, row, row]));
    dir.ok(RUN);
    assert_eq!(checks(&dir, "run", &fields), all(json!(["ok", null, "claimed", null])));
    dir.ok(&format!("{RUN} --bound"));
    assert_eq!(checks(&dir, "run", &fields), all(json!(["ok", "claimed", "claimed", null])));
    let (table, bounds) = (dir.ok("gridlab report run --verify"), column(&dir, "run", "bound"));
    assert!(
        table.contains(&format!(
            "solver's word  the recorded bound {} has no certificate",
            bounds[0]
        )),
        "{table}"
    );

    dir.ok(&format!("{RUN} --certificates"));
    std::fs::remove_file(dir.path("run/proofs/0001.txt.gz")).unwrap();
    dir.ok(&format!("{RUN} --certificates"));
    dir.ok("mv run moved");
    assert_eq!(checks(&dir, "moved", &fields), all(json!(["ok", "certified", "certified", 0])));
    assert_eq!(column(&dir, "moved", "bound"), bounds);
    dir.ok("gridlab verify park moved/in/0001.txt moved/proofs/0001.txt.gz");
    let csv = dir.ok("gridlab report moved --verify --csv");
    assert_eq!(csv.matches(r#",0,"certified","certified","#).count(), 3, "{csv}");
}

#[test]
fn whatever_is_changed_in_a_case_is_named() {
    let bytes = |dir: &TestDir, name: &str| std::fs::read(dir.path(name)).unwrap();
    let (answer, proof) = ("run/out/0001.txt", "run/proofs/0001.txt.gz");
    let remove = |dir: &TestDir, name: &str| std::fs::remove_file(dir.path(name)).unwrap();
    type Change<'a> = &'a dyn Fn(&TestDir);
    let changes: [(Change, &str, &str); 13] = [
        (&|dir| add_to_field(dir, "score", 1), "wrong", "but the answer scores"),
        (&|dir| add_to_field(dir, "score", -1), "wrong", "but the answer scores"),
        (&|dir| add_to_field(dir, "bound", -1), "wrong", "refutes the bound"),
        (&|dir| add_to_field(dir, "bound", 1), "wrong", "but the checker finds"),
        (
            &|dir| edit_record(dir, |case| case["failure_score"] = json!(9)),
            "wrong",
            "counts the case as 9",
        ),
        (
            &|dir| edit_record(dir, |case| case["verdict"] = json!("crashed")),
            "wrong",
            "but it counts as 0",
        ),
        (
            &|dir| dir.write("run/in/0001.txt", dir.read("run/in/0000.txt")),
            "wrong",
            "not the input",
        ),
        (&|dir| dir.write(answer, dir.read("run/out/0000.txt")), "wrong", "not the answer"),
        (
            &|dir| forge_file(dir, answer, "answer_sha256", b"1 0 0"),
            "wrong",
            "the answer is illegal",
        ),
        (
            &|dir| dir.write(proof, bytes(dir, "run/proofs/0000.txt.gz")),
            "wrong",
            "not the certificate",
        ),
        (
            &|dir| {
                forge_file(dir, proof, "certificate_sha256", &bytes(dir, "run/proofs/0000.txt.gz"))
            },
            "wrong",
            "not for this input",
        ),
        (&|dir| remove(dir, answer), "unchecked", "out/0001.txt is missing"),
        (&|dir| remove(dir, proof), "unchecked", "0001.txt.gz is missing"),
    ];
    for (change, finding, cause) in changes {
        let dir = TestDir::new();
        dir.ok(&format!("{RUN} --certificates"));
        change(&dir);
        let expected = json!([["ok", "certified"], [finding, null], ["ok", "certified"]]);
        assert_eq!(checks(&dir, "run", &["finding", "optimal"]), (1, expected), "{cause}");
        let table = dir.run("gridlab report run --verify").stdout;
        assert!(
            table.lines().any(|row| row.starts_with("0001.txt") && row.contains(cause)),
            "{table}"
        );
    }
}

#[test]
fn a_lowered_bound_does_not_certify_a_poor_answer() {
    for problem in ["ice", "mountain"] {
        let dir = TestDir::new();
        dir.ok(&format!(
            "gridlab run {problem} --seeds 0-2 --size 6 --effort 0 --certificates -j 1 --out run"
        ));
        assert_eq!(checks(&dir, "run", &["bound", "optimal"]).1[1], json!(["certified", null]));
        edit_record(&dir, |case| {
            (case["bound"], case["optimal"]) = (case["score"].clone(), json!(true))
        });
        let (status, found) = checks(&dir, "run", &["finding", "optimal"]);
        assert_eq!((status, &found[1]), (1, &json!(["wrong", null])));
    }
}

#[test]
fn a_bound_from_an_exhaustive_search_is_not_called_certified() {
    let dir = TestDir::new();
    dir.write("board.txt", "3 3 3\n4 2 2\n1 3 2\n");
    for line in ["ice --seeds 0 --size 3 --density 0.2", "mountain --inputs board.txt"] {
        let run = &line[..3];
        dir.ok(&format!("gridlab run {line} --effort 5000 --certificates --out {run}"));
        let fields = ["finding", "bound", "optimal", "certified_bound"];
        let weaker = column(&dir, run, "certified_bound")[0].as_i64().unwrap();
        assert_eq!(checks(&dir, run, &fields), (0, json!([["ok", "claimed", "claimed", weaker]])));
    }
}

#[test]
fn a_failure_that_is_recorded_truly_passes_the_check() {
    let dir = TestDir::new();
    dir.run("gridlab run mountain --seeds 0 --size 150 --out run -- false");
    assert_eq!(
        checks(&dir, "run", &["finding", "remark"]),
        (0, json!([["ok", "recorded as crashed"]]))
    );
}
