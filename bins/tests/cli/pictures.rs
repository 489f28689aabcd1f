//! `vis`.

use crate::{Desk, SAMPLES, feed};

#[test]
fn every_problem_is_drawn_with_a_legal_a_broken_and_no_answer() {
    let desk = Desk::new();
    for (problem, text) in SAMPLES {
        desk.write("in", text);
        let solved = desk.run(&format!("{problem} in --effort 5"));
        let spoil = |line: &str| {
            let mut lines: Vec<&str> = solved.stdout.lines().collect();
            lines[3] = line;
            lines.join("\n")
        };
        desk.write("legal", &solved.stdout);
        desk.write("outside", spoil("4000000000 77"));
        desk.write("garbled", spoil("x"));
        for picture in ["p.svg", "p.html"] {
            for (answer, status, verdict) in [
                ("", 0, "No answer"),
                (" legal", 0, solved.stderr.lines().last().unwrap()),
                (" outside", 1, "Illegal at line 4"),
                (" garbled", 1, "Illegal at line 4"),
            ] {
                assert_eq!(
                    desk.run(&format!("gridlab vis {problem} in{answer} -o {picture}")).status,
                    status
                );
                let drawn = desk.read(picture);
                let is_marked = drawn.contains("<circle") || drawn.contains("\"culprit\":[");
                assert!(
                    drawn.contains(verdict) && is_marked == (status == 1),
                    "{problem}{answer} {picture}"
                );
            }
        }
    }
    desk.refuses("gridlab vis park in -o p.png", ".html or .svg");
}

#[test]
fn the_users_text_stays_text() {
    let desk = Desk::new();
    let name = if cfg!(unix) { "<b>&\x01" } else { "&" };
    desk.write(name, SAMPLES[1].1);
    desk.write("out", "</script><b>");
    for picture in ["p.svg", "p.html"] {
        assert_eq!(
            feed(desk.command("gridlab vis mountain").args([name, "out", "-o", picture]), b"")
                .status,
            1
        );
        let drawn = desk.read(picture);
        assert!(drawn.contains("/script") && !drawn.contains("<b>") && !drawn.contains('\x01'));
    }
}
