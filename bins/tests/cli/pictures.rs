//! `vis`.

use crate::{SAMPLES, TestDir, feed};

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
                let is_marked = drawn.contains("<circle") || drawn.contains("\"culprit\":[");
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
