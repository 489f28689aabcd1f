//! Adding bounds to a run, and trusting no other run's.

use super::{column, one_cell_cases};
use crate::TestDir;
use serde_json::json;

#[test]
fn resuming_adds_bounds_and_runs_no_solver_again() {
    let dir = one_cell_cases(3);
    let line = "gridlab run mountain --inputs cases --jobs 1 --out run --resume";
    dir.ok(&format!("{line} -- sh solver.sh"));
    let (seconds, record) = (column(&dir, "run", "seconds"), dir.read("run/record.jsonl"));
    dir.write("run/record.jsonl", String::from_iter(record.split_inclusive('\n').take(2)));
    let table = dir.ok(&format!("{line} --bound -- sh solver.sh"));
    assert!(table.contains("Bound:    299994 in total, 99998.0 on average\n"), "{table}");
    assert!(table.contains("Optimal:  3 of 3 proven\n"), "{table}");
    assert_eq!(column(&dir, "run", "bound"), json!([99_999, 99_998, 99_997]));
    assert_eq!(
        (dir.read("calls").as_str(), &column(&dir, "run", "seconds")[1]),
        ("1\n2\n3\n3\n", &seconds[1])
    );
}

/// The run `runs/forged` on the board `2 1`, whose record has a bound of one point below the optimum.
fn forged_run() -> TestDir {
    let dir = TestDir::new();
    dir.write("in", "2 1");
    dir.write("poor.sh", "echo 1 2 1 1 1 1");
    dir.ok("gridlab run mountain --inputs in --bound --effort 1 --out runs/forged");
    let record = dir.read("runs/forged/record.jsonl");
    dir.write("runs/forged/record.jsonl", record.replace("\"bound\":99998", "\"bound\":99997"));
    dir
}

#[test]
fn a_run_inherits_no_bound_from_the_runs_beside_it() {
    let dir = forged_run();
    let table = dir.ok("gridlab run mountain --inputs in --bound --out runs/new -- sh poor.sh");
    assert!(table.contains("Bound:    99998 ") && table.contains("0 of 1 proven"), "{table}");
}

#[test]
fn best_takes_the_bound_of_another_run_only_with_its_certificate() {
    let dir = forged_run();
    dir.ok("gridlab run mountain --inputs in --out runs/poor -- sh poor.sh");
    dir.write("runs/forged/out/in", "");
    dir.ok("gridlab best runs --out unbounded");
    assert_eq!(column(&dir, "unbounded", "bound"), json!([null]));

    dir.run("gridlab run mountain --inputs in --certificates --out runs/failed -- false");
    dir.ok("gridlab best runs --out bounded");
    assert_eq!(column(&dir, "bounded", "bound"), json!([99_998]));
    assert!(dir.ok("gridlab report bounded --verify").contains("Bounds:  1 certified"));
}

#[test]
fn a_score_above_its_bound_is_an_error_and_no_proof() {
    let dir = forged_run();
    for (command, status) in [
        ("report runs/forged", 1),
        ("report runs/forged --verify", 1),
        ("report runs/forged --html page.html", 1),
        ("best runs --out best", 1),
        ("run mountain --inputs in --bound --effort 1 --out runs/forged --resume", 1),
        ("list", 0),
        ("compare runs/forged runs/forged", 0),
    ] {
        let ran = dir.run(&format!("gridlab {command}"));
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains("the score 99998 refutes the bound 99997"), "{printed}");
        assert!(ran.status == status && !printed.contains("1 of 1 proven"), "{printed}");
    }
    assert!(dir.read("page.html").contains("refutes the bound"));
}
