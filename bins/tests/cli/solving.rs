//! The solvers' starts, clocks and Ctrl-C.

use crate::{SAMPLES, TestDir, feed, last_number};
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

#[test]
fn a_start_is_improved_from_a_file_or_from_stdin() {
    let dir = TestDir::new();
    for (problem, _) in SAMPLES {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 1 --size 30 --density 0.2")));
        let first = dir.run(&format!("{problem} in --effort 0"));
        dir.write("start", &first.stdout);
        let second = dir.run(&format!("{problem} in --effort 50 --start start"));
        assert!(last_number(&second.stderr) > last_number(&first.stderr), "{problem}");
        let mut piped = dir.command(&format!("gridlab solve {problem} in --effort 50 --start -"));
        assert_eq!(feed(&mut piped, first.stdout.as_bytes()), second);
        dir.write("start", &second.stdout);
        let third = dir.run(&format!("{problem} in --effort 0 --start start"));
        assert!(last_number(&third.stderr) >= last_number(&second.stderr), "{problem}");
    }
}

#[test]
fn an_illegal_start_is_refused_with_its_rule_and_line() {
    let dir = TestDir::new();
    dir.write("in", "3 2");
    for (start, fault) in [
        ("1 1\n\n2 1\n", "line 3: cell 2 1 is outside the board"),
        ("1 1\n", "line 1: cell 1 1 is still above 0 when the answer ends"),
        ("1 1\nx\n", "line 2: expected a row or column, counted from 1, found \"x\""),
    ] {
        dir.write("start", start);
        let ran = dir.run("mountain in --quiet --start start");
        let refusal = format!("illegal answer: start: {fault}\n");
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr), (1, "", refusal));
    }
    dir.refuses("mountain in --start absent", "absent");
}

#[test]
fn a_solver_without_time_for_a_bound_states_no_gap() {
    let dir = TestDir::new();
    for problem in ["mountain", "park"] {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 0")));
        let stderr = dir.run(&format!("{problem} in --effort 0")).stderr;
        assert!(stderr.starts_with("There was no time for a bound; `gridlab bound` "), "{stderr}");
    }
}

#[test]
fn an_unproven_answer_says_how_far_it_may_be_from_the_optimum() {
    let dir = TestDir::new();
    for (problem, shape, effort) in
        [("ice", "20", 0), ("mountain", "12", 100), ("park", "60 --density 0.2", 10)]
    {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 1 --size {shape}")));
        let ran = dir.run(&format!("{problem} in --effort {effort}"));
        let (gap, _) = ran
            .stderr
            .strip_prefix("At most ")
            .unwrap()
            .split_once(" points below the optimum\n")
            .unwrap();
        let bound = last_number(&dir.ok(&format!("gridlab bound {problem} in")));
        assert!(last_number(&ran.stderr) + gap.parse::<i64>().unwrap() >= bound, "{problem}");
        assert!(
            !dir.run(&format!("{problem} in --effort {effort} --quiet")).stderr.contains("At most")
        );
    }
}

#[test]
fn a_trace_rises_to_the_final_score_and_changes_no_answer() {
    let dir = TestDir::new();
    for (problem, shape) in
        [("ice", "20 --density 0.4"), ("mountain", "30"), ("park", "200 --density 0.2")]
    {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 1 --size {shape}")));
        let traced = dir.run(&format!("{problem} in --effort 100 --trace trace.csv"));
        assert_eq!(traced, dir.run(&format!("{problem} in --effort 100")));
        let mut reader = csv::Reader::from_path(dir.path("trace.csv")).unwrap();
        assert_eq!(reader.headers().unwrap(), vec!["seconds", "score"]);
        let rows: Vec<(f64, i64)> = reader.deserialize().map(Result::unwrap).collect();
        assert!(rows.is_sorted_by(|a, b| a.0 <= b.0 && a.1 <= b.1), "{problem}");
        let score = last_number(&traced.stderr);
        assert!(rows[0].1 < score && rows[rows.len() - 1].1 == score, "{problem}: {rows:?}");
    }
}

#[test]
fn a_trace_replaces_no_other_file_of_the_command() {
    let dir = TestDir::new();
    dir.write("in", "1");
    dir.write("sub/start", "1 1");
    for trace in ["in", "sub/start", "./out", "-", "absent/trace.csv", "sub/../out"] {
        dir.refuses(&format!("mountain in --start sub/start -o out --trace {trace}"), trace);
    }
    assert_eq!(["in", "sub/start", "out"].map(|name| dir.read(name)), ["1", "1 1", "1 1\n"]);
}

#[test]
fn tiny_boards_are_proven() {
    let dir = TestDir::new();
    dir.write("ice", include_str!("../../../testdata/ice/tiny.txt"));
    assert_eq!(dir.run("ice ice").stderr, "Proven optimal\nScore = 587500\n");
    dir.write("mountain", include_str!("../../../testdata/mountain/tiny.txt"));
    assert_eq!(dir.run("mountain mountain").stderr, "Proven optimal\nScore = 99992\n");
}

#[test]
fn waiting_for_the_input_is_not_solving_time() {
    let dir = TestDir::new();
    let mut command = dir.command("park --time-limit 2");
    let mut solver =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // The length of the wait is what is tested. If it counted, a note would say that the time is short.
    std::thread::sleep(Duration::from_millis(2_100));
    solver.stdin.take().unwrap().write_all(SAMPLES[2].1.as_bytes()).unwrap();
    let stderr = String::from_utf8(solver.wait_with_output().unwrap().stderr).unwrap();
    assert!(stderr.contains("Score = ") && !stderr.contains("too short"), "{stderr}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_or_sigterm_prints_the_best_answer_so_far() {
    let dir = TestDir::new();
    for (problem, shape, signal, number) in [
        ("ice", "--density 0.4", "INT", 2),
        ("mountain", "--size 30", "TERM", 15),
        ("park", "--density 0.35", "INT", 2),
    ] {
        dir.write("in", dir.ok(&format!("gridlab gen {problem} --seed 1 {shape}")));
        // The test itself may run where Ctrl-C is ignored, which a solver would inherit.
        let mut command = dir.command("env --default-signal=INT");
        command.arg(dir.command(problem).get_program()).args(["in", "-q", "--time-limit", "9999"]);
        let solver = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        crate::wait_until("the signal is caught", || {
            crate::has_signal(solver.id(), "SigCgt:", number)
        });
        // `timeout` also sends its signal twice.
        feed(
            dir.command("sh -c")
                .arg(format!("kill -{signal} {0}; kill -{signal} {0}", solver.id())),
            b"",
        );
        let output = solver.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        dir.write("out", output.stdout);
        let judged = dir.ok(&format!("gridlab score {problem} in out"));
        assert_eq!(judged, String::from_utf8(output.stderr).unwrap());
    }
}
