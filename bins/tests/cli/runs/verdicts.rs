//! Solvers that misbehave, and the limits that they run under.

use super::{json_of, run_script};
use crate::TestDir;

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict() {
    let dir = TestDir::new();
    for (run, (script, time_limit, verdict, detail)) in [
        ("echo 1 1", 60.0, "ok", ""),
        ("echo 1 2", 60.0, "illegal", "line 1: cell 1 2 is outside"),
        ("true", 60.0, "illegal", "still above 0"),
        ("yes", 60.0, "illegal", "line 1: expected a row"),
        ("echo 1 1; exit 3", 60.0, "crashed", "3"),
        ("kill -9 $$", 60.0, "crashed", "signal"),
        ("sleep 1000", 0.01, "late", "killed"),
        ("sleep 0.05; echo 1 1", 0.01, "late", "after the time limit"),
        ("sleep 1000 & echo 1 1", 60.0, "ok", ""),
    ]
    .into_iter()
    .enumerate()
    {
        let case = run_script(&dir, &run.to_string(), time_limit, script);
        assert!(
            case["verdict"] == verdict && case["detail"].as_str().unwrap_or("").contains(detail),
            "{case}"
        );
    }
}

#[test]
fn a_flood_on_stderr_keeps_both_ends() {
    let dir = TestDir::new();
    let case = run_script(
        &dir,
        "run",
        60.0,
        "(echo first; yes | head -c 20000000; echo last) >&2; echo 1 1",
    );
    let log = dir.read("run/err/one.txt");
    assert!(case["verdict"] == "ok" && log.len() < 2 << 20);
    assert!(log.starts_with("first") && log.contains("bytes left out") && log.ends_with("last\n"));
}

#[test]
fn a_late_answer_fails_but_shows_what_it_would_have_scored() {
    let dir = TestDir::new();
    for (run, script) in [("finished", "sleep 0.05; echo 1 1"), ("killed", "echo 1 1; sleep 1000")]
    {
        let case = run_script(&dir, run, 0.01, script);
        assert!(
            case["verdict"] == "late" && case["score"] == 0 && case["late_score"] == 99_999,
            "{case}"
        );
        assert!(
            dir.run(&format!("gridlab report {run}")).stdout.contains("it would have scored 99999")
        );
    }
    assert!(run_script(&dir, "illegal", 0.01, "sleep 0.05; echo 1 2")["late_score"].is_null());
}

#[test]
fn a_crash_quotes_the_end_of_stderr_and_names_its_file() {
    let case =
        run_script(&TestDir::new(), "run", 60.0, r"printf 'first\nout of ideas\n\n' >&2; exit 3");
    assert_eq!(case["detail"], "exit status: 3; run/err/one.txt ends with: first | out of ideas");
}

#[test]
fn a_crash_quotes_the_line_that_names_its_cause() {
    let dir = TestDir::new();
    for (run, (stderr, quote)) in CRASHES.into_iter().enumerate() {
        dir.write("stderr", stderr);
        let case = run_script(&dir, &run.to_string(), 60.0, "cat stderr >&2; exit 1");
        assert!(case["detail"].as_str().unwrap().contains(quote), "{case}");
    }
}

/// What Java, Rust, Node, AddressSanitizer, Go and Python print, shortened, and what must be quoted.
const CRASHES: [(&str, &str); 6] = [
    (
        "Exception in thread \"main\" java.lang.StackOverflowError\n\tat A.f(A.java:1)\n\tat A.f(A.java:1)\n",
        "Exception in thread \"main\" java.lang.StackOverflowError",
    ),
    (
        "\nthread 'main' (7) panicked at a.rs:1:9:\nno move\nnote: run with `RUST_BACKTRACE=1`\n",
        "thread 'main' (7) panicked at a.rs:1:9: | no move",
    ),
    (
        "/a.js:1\nnull.x\n    ^\n\nTypeError: no x\n    at f (/a.js:1:6)\n\nNode.js v20.20.2\n",
        "TypeError: no x",
    ),
    (
        "==1==ERROR: AddressSanitizer\n    #0 main\nSUMMARY: AddressSanitizer: SEGV a.cc:1\n==1==ABORTING\n",
        "SUMMARY: AddressSanitizer: SEGV a.cc:1",
    ),
    ("panic: no move\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:4 +0x25\n", "panic: no move"),
    ("Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 3\n", "KeyError: 3"),
];

#[test]
fn a_byte_order_mark_passes_with_a_warning() {
    let dir = TestDir::new();
    dir.write("one.txt", "1");
    dir.write("answer", "\u{feff}1 1");
    let ran = dir.run("gridlab run mountain --inputs one.txt -- cat answer");
    assert!(
        ran.status == 0 && ran.stderr.contains("one.txt: the answer starts with a byte-order mark"),
        "{ran:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_and_processor_time_are_measured_and_memory_is_limited() {
    let dir = TestDir::new();
    dir.write("hog.rs", include_str!("../../../../testdata/solvers/memory_hog.rs"));
    dir.ok("rustc -O --edition 2021 hog.rs");
    dir.write("one.txt", "1");
    let case = |limit: u32, script: &str| {
        dir.write("script", script);
        let line = format!(
            "gridlab run mountain --inputs one.txt --json --time-limit 60 --memory-limit {limit} -- sh script"
        );
        json_of(&dir.run(&line).stdout)["cases"][0].take()
    };
    for (limit, script, verdict, peak) in [
        (200, "./hog heap 100", "ok", 100.0..115.0),
        (200, "./hog stack 64", "ok", 64.0..80.0),
        (200, "./hog reserve 4000", "ok", 0.1..15.0),
        (90, "./hog heap 100", "memory", 90.0..115.0),
        (90, "./hog stack 100", "memory", 90.0..115.0),
        (90, "./hog heap 8000", "memory", 90.0..2_000.0),
        (150, "./hog keep 100 & setsid ./hog keep 100 & wait", "memory", 150.0..215.0),
    ] {
        let case = case(limit, script);
        assert!(
            case["verdict"] == verdict && peak.contains(&case["peak_memory_mib"].as_f64().unwrap()),
            "{script}: {case}"
        );
    }
    // glibc gives each thread a stack of the size that the main one may reach.
    for (setting, limit) in [("true", 16_000_000), ("ulimit -v 4000000", 1024)] {
        for script in ["./hog threads 4", "./hog stack 64"] {
            let line =
                format!("gridlab run mountain --inputs one.txt --memory-limit {limit} -- {script}");
            let ran = dir.run_after(setting, &line);
            assert_eq!(ran.status, 0, "{line}: {ran:?}");
        }
    }
    let cpu_seconds = |script| case(200, script)["cpu_seconds"].as_f64().unwrap();
    // The kernel ends the loop when it has used one second.
    assert!(cpu_seconds("sh -c 'ulimit -t 1; while :; do :; done'; echo 1 1") > 0.9);
    assert!(cpu_seconds("sleep 1; echo 1 1") < 0.5);
}
