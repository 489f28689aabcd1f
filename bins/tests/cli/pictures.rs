//! `vis` and `--html`, as far as no browser is needed.

use crate::{SAMPLES, TestDir, feed};
use grid_pages::{REPLAY_BYTES, comparison_page, run_page};
use grid_workbench::{Comparison, Mix, Records};
use serde_json::Value;

#[test]
fn every_problem_is_drawn_with_a_legal_a_broken_and_no_answer() {
    let dir = TestDir::new();
    for (problem, text) in SAMPLES {
        dir.write("in", text);
        let solved = dir.run(&format!("{problem} in --effort 5"));
        let spoil = |line: &str| {
            let mut lines: Vec<&str> = solved.stdout.lines().collect();
            lines[3] = line;
            lines.join("\n")
        };
        dir.write("legal", &solved.stdout);
        dir.write("outside", spoil("4000000000 77"));
        dir.write("garbled", spoil("x"));
        for picture in ["p.svg", "p.html"] {
            for (answer, status, verdict) in [
                ("", 0, "No answer"),
                (" legal", 0, solved.stderr.lines().last().unwrap()),
                (" outside", 1, "Illegal at line 4"),
                (" garbled", 1, "Illegal at line 4"),
            ] {
                assert_eq!(
                    dir.run(&format!("gridlab vis {problem} in{answer} -o {picture}")).status,
                    status
                );
                let drawn = dir.read(picture);
                let is_marked = drawn.contains("<circle") || drawn.contains("\"ringed\":[");
                assert!(
                    drawn.contains(verdict) && is_marked == (status == 1),
                    "{problem}{answer} {picture}"
                );
            }
        }
    }
    dir.refuses("gridlab vis park in -o p.png", ".html or .svg");
}

#[test]
fn the_users_text_stays_text() {
    let dir = TestDir::new();
    let name = if cfg!(unix) { "<b>&\x01" } else { "&" };
    dir.write(name, SAMPLES[1].1);
    dir.write("out", "</script><b>");
    for picture in ["p.svg", "p.html"] {
        assert_eq!(
            feed(dir.command("gridlab vis mountain").args([name, "out", "-o", picture]), b"")
                .status,
            1
        );
        let drawn = dir.read(picture);
        assert!(drawn.contains("/script") && !drawn.contains("<b>") && !drawn.contains('\x01'));
    }
}

/// The line that a page names as the fault, and where its ring stands with which label.
fn marked(dir: &TestDir, problem: &str, answer: &str) -> (String, Option<String>) {
    dir.write("out", answer);
    let ran = dir.run(&format!("gridlab vis {problem} in out -o p.html"));
    let page = dir.read("p.html");
    let (_, data) = page.split_once("id=\"replays-0\">[").unwrap();
    let replay: Value = serde_json::from_str(data.split_once("]</script>").unwrap().0).unwrap();
    let verdict = replay["verdict"].as_str().unwrap().replace("Illegal at ", "");
    let first_fault = verdict.split(". The drawing stops").next().unwrap();
    assert_eq!(ran.stderr, format!("illegal answer: out: {first_fault}\n"));
    let ring = replay["ringed"]
        .is_array()
        .then(|| format!("{} {}", replay["ringed"], replay["ringLabel"].as_str().unwrap()));
    (verdict.split(':').next().unwrap().into(), ring)
}

#[test]
fn the_fault_that_is_named_is_the_one_that_is_marked() {
    let dir = TestDir::new();
    let check = |problem, answer, line: &str, ring: Option<&str>| {
        assert_eq!(
            marked(&dir, problem, answer),
            (line.into(), ring.map(String::from)),
            "{answer}"
        );
    };
    dir.write("in", "2 0\n..\n..");
    check("ice", "0 0\n0 0\n1 1\nword", "line 2", Some("[0,0] Fault, line 2"));
    check("ice", "0 0\n0 1\nword\n0 0", "line 3", Some("[0,1] Last legal step, line 2"));
    check("ice", "0 0\n-1 1", "line 2", Some("[0,0] Last legal step, line 1"));
    check("ice", "0 0\n40 1", "line 2", Some("[0,0] Last legal step, line 1"));
    check("ice", "40 1", "line 1", None);
    check("ice", "0 0\n0 1\n1 1", "line 3", Some("[1,0] Fault, line 3"));
    dir.write("in", "2\n..\n..");
    check("park", "5\n0 0\n0 1\n1 1\n1 0", "line 1", Some("[1,0] Last legal step, line 5"));
    check("park", "0 0\n0 1\n1 1\n1 0", "line 1", None);
    check("park", "5\n0 0\n0 1\n1 0\n1 1", "line 1", Some("[1,0] Fault, line 4"));
    check("park", "4\n0 0\n0 1\n1 1\nword", "line 5", Some("[1,1] Last legal step, line 4"));
}

#[test]
fn an_illegal_route_is_drawn_open_on_a_neutral_ground() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen park --seed 0 --size 7 --density 0"));
    let ring = "1 1  1 2  1 3  2 3  3 3  3 2  3 1  2 1";
    let still = |answer: String| {
        dir.write("out", answer);
        dir.run("gridlab vis park in out -o p.svg");
        dir.read("p.svg")
    };
    // Coordinates are doubled, and x comes first.
    let (closed, open) = (still(format!("8 {ring}")), still(format!("9 {ring}  5 5")));
    assert!(
        closed.contains("d=\"M3 4A") && closed.contains("L3 4\"") && closed.contains("#ee3333")
    );
    assert!(
        open.contains("d=\"M3 3L4 3")
            && open.contains("3 6L3 5M11 11")
            && !open.contains("#ee3333")
    );
}

#[test]
fn a_large_park_makes_a_small_page_and_a_modest_still() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen park --seed 0 --size 800 --density 0.1"));
    dir.write("out", dir.ok("park in --effort 0"));
    for (picture, most_bytes) in [("p.html", 1_000_000), ("p.svg", 4_000_000)] {
        dir.ok(&format!("gridlab vis park in out -o {picture}"));
        assert!(dir.read(picture).len() < most_bytes, "{picture}");
    }
    assert!(dir.read("p.svg").contains("averaged over blocks of 2 × 2 squares"));
}

#[test]
fn a_runs_page_keeps_the_worst_replays_that_fit_and_says_which_are_missing() {
    let dir = TestDir::new();
    for height in [1, 4, 2, 3] {
        dir.write(&format!("cases/{height}.txt"), height.to_string());
    }
    dir.ok("gridlab run mountain --inputs cases --out run");
    dir.refuses("gridlab report run --html run/record.jsonl", "must end in .html");
    std::fs::remove_file(dir.path("run/out/3.txt")).unwrap();
    let records = Records::read(&[dir.path("run")], Mix::Cases).unwrap();
    let page = |bytes| run_page::<mountain_game::Mountain>("run", &records, bytes);
    let has_replay =
        |page: &str| [1, 2, 3, 4].map(|case| page.contains(&format!("href=\"#case={case}.txt")));
    assert_eq!(has_replay(&page(REPLAY_BYTES)), [true, true, false, true]);
    assert_eq!(has_replay(&page(0)), [false, false, false, true]);
    let two = page(900);
    assert_eq!(has_replay(&two), [false, true, false, true]);
    assert!(
        two.contains("as worse cases fill the page's 0.0009 MB: 1.txt.")
            && two.contains("as this run's answer is lost or changed: 3.txt.")
    );
}

#[test]
fn a_comparison_keeps_the_replay_of_a_small_loss_before_that_of_a_large_win() {
    let dir = TestDir::new();
    let steps =
        ["1 1 1 2 1 3 1 4 1 1 1 2 1 3 1 1 1 2 1 1", "1 4 1 3 1 3 1 2 1 2 1 2 1 1 1 1 1 1 1 1"];
    for (name, board, old, new) in
        [("win", "4 3 2 1", steps[1], steps[0]), ("loss", "2 1", "1 1 1 2 1 1", "1 2 1 1 1 1")]
    {
        [("in", board), ("old", old), ("new", new)]
            .iter()
            .for_each(|(folder, text)| dir.write(&format!("{folder}/{name}"), text));
    }
    let [old, new] = ["old", "new"].map(|run| {
        dir.ok(&format!("gridlab run mountain --inputs in --answers {run} --out runs/{run}"));
        Records::read(&[dir.path("runs").join(run)], Mix::Cases).unwrap()
    });
    let comparison = Comparison::new(&old.cases, &new.cases).unwrap();
    let page =
        comparison_page::<mountain_game::Mountain>(&comparison, [("old", &old), ("new", &new)], 0);
    assert!(page.contains("href=\"#case=loss") && !page.contains("href=\"#case=win"));
}

#[test]
fn a_still_shows_the_board_at_a_fault_after_the_last_rock() {
    let dir = TestDir::new();
    dir.write("in", "2 0\n..\n..");
    dir.write("out", "0 0\n0 1\n1 1\n1 0\n0 0");
    dir.run("gridlab vis ice in out -o p.svg");
    assert!(dir.read("p.svg").contains("After turn 4."));
}

#[cfg(unix)]
#[test]
fn a_picture_is_written_whole_and_never_over_what_it_is_made_from() {
    let dir = TestDir::new();
    dir.write("x.html", SAMPLES[0].1);
    dir.refuses("gridlab vis ice x.html -o x.html", "also being read");
    dir.ok("gridlab run ice --inputs x.html --effort 0 --out run");
    dir.write("record.html", dir.read("run/record.jsonl"));
    dir.refuses("gridlab report record.html --html record.html", "also being read");
    dir.write("good.html", "good");
    for line in ["vis ice x.html -o", "report run --html", "compare run run --html"] {
        let ran = dir.run_after(crate::FULL_DISK, &format!("gridlab {line} good.html"));
        assert_eq!((ran.status, dir.read("good.html").as_str()), (2, "good"), "{ran:?}");
    }
}
