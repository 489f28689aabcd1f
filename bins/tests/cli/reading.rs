//! Input as people save it, and input that must be refused.

use crate::{SAMPLES, TestDir, feed};
use grid_core::Problem;
use proptest::prelude::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    vec![
        utf16(&windows, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        format!("\u{feff}{windows}").into(),
        text.replace('\n', "\r").into(),
        format!("\n \t{}", text.replace('\n', " \t\n\n  ")).into(),
        text.replace(' ', "\t").trim_end().into(),
    ]
}

#[test]
fn every_saved_form_of_an_input_or_answer_gives_the_same_result() {
    let dir = TestDir::new();
    for (problem, text) in SAMPLES {
        let solve = |bytes: &[u8]| feed(&mut dir.command(&format!("{problem} --effort 5")), bytes);
        let clean = solve(text.as_bytes());
        assert_eq!(clean.status, 0);
        let mut forms = saved_forms(text);
        if problem == "mountain" {
            forms.extend([",", ";", ", "].map(|separator| text.replace(' ', separator).into()));
            forms.push(text.replace(' ', ",").replace('\n', ",\n,,,\n").into());
            let quoted = |line: &str| format!("\"{}\"\n", line.trim().replace(' ', "\",\""));
            let quoted = String::from_iter(text.lines().map(quoted)) + "\"\",\"\"\n";
            forms.extend([",", ";", "\t"].map(|separator| quoted.replace(',', separator).into()));
        }
        forms.iter().for_each(|form| assert_eq!(solve(form), clean));
        dir.write("in", text);
        for form in saved_forms(&clean.stdout) {
            dir.write("out", form);
            assert_eq!(
                dir.ok(&format!("gridlab score {problem} in out")).lines().last(),
                clean.stderr.lines().last()
            );
        }
    }
}

#[test]
fn bad_input_gets_one_line_with_the_file_line_and_cause() {
    let dir = TestDir::new();
    let (wide, tall, heavy) =
        ("1 ".repeat(301), "1\n".repeat(301), ("1000 ".repeat(100) + "\n").repeat(101));
    for (problem, text, line, cause) in [
        ("ice", "", 1, "ends before the size"),
        ("ice", "My rink\n2 0\n..\n..", 1, "found \"My rink\""),
        ("ice", "2 0\n..\n.", 3, "has 1 cells"),
        ("ice", "2 0\n..\n", 3, "ends before row 2 of 2"),
        ("ice", "2 0\n..\n..\n\n..", 5, "expected the end"),
        ("ice", "2 2\n.#\n..", 1, "M is 2, but the rink has 1"),
        ("ice", "2 3\n.#\n##", 1, "two free cells"),
        ("ice", "2 0\n.é\n..", 2, "column 2"),
        ("ice", "129 0", 1, "from 1 to 128"),
        ("park", "99999999999", 1, "from 1 to 2600"),
        ("park", "0", 1, "from 1 to 2600"),
        ("park", "2\n.#\n..", 2, "'.' or '*'"),
        ("park", "2\n.*\n..", 1, "no closed route"),
        ("mountain", "\n", 1, "ends before the first row"),
        ("mountain", "3 3\n1 2 3", 2, "no size line"),
        ("mountain", "1 2\n3 4\n5", 3, "has 1 heights"),
        ("mountain", "1 -2", 1, "found \"-2\""),
        ("mountain", "1 2.5", 1, "found \"2.5\""),
        ("mountain", "1,5;2,5", 1, "found \"1,5\""),
        ("mountain", "1,5 2,5", 1, "found \"5 2\""),
        ("mountain", "1,,2", 1, "found \"\""),
        ("mountain", "1,000", 1, "thousands separator"),
        ("mountain", "\"1,5\",\"2\"", 1, "expected a height"),
        ("mountain", "1001", 1, "from 0 to 1000"),
        ("mountain", &wide, 1, "from 1 to 300"),
        ("mountain", &tall, 301, "from 1 to 300"),
        ("mountain", &heavy, 101, "10000000 blocks"),
    ] {
        dir.write("bad.txt", text);
        let ran = dir.run(&format!("{problem} bad.txt"));
        assert_eq!(
            (ran.status, ran.stdout.len(), ran.stderr.lines().count()),
            (2, 0, 1),
            "{ran:?}"
        );
        assert!(
            ran.stderr.starts_with(&format!("error: bad.txt: line {line}: "))
                && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
    for (owner, text) in SAMPLES {
        dir.write("other.txt", text);
        for (problem, _) in SAMPLES.iter().filter(|sample| sample.0 != owner) {
            dir.refuses(&format!("{problem} other.txt"), "other.txt: line ");
        }
    }
    dir.refuses("ice missing.txt", "missing.txt");
}

#[test]
fn overlong_input_is_cut_off_and_an_earlier_fault_comes_first() {
    let dir = TestDir::new();
    for (start, cause) in [("5000\n", "from 1 to 2600"), ("2\n..\n..\n", "past the limit")] {
        let ran =
            feed(&mut dir.command("park"), (start.to_owned() + &" ".repeat(40 << 20)).as_bytes());
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_board_that_is_not_square_is_noted() {
    let dir = TestDir::new();
    assert!(
        feed(&mut dir.command("mountain"), b"1 2").stderr.starts_with("note: the board is 1 x 2")
    );
    assert_eq!(feed(&mut dir.command("mountain --quiet"), b"1 2").stderr, "Score = 99998\n");
}

/// Reads `bytes`, alone and spliced into a sample, as an input and as an answer.
fn survives<P: Problem>(sample: &str, bytes: &[u8], at: usize) {
    let dir = TestDir::new();
    let input: P::Input = sample.parse().unwrap();
    let (head, tail) = sample.as_bytes().split_at(at % sample.len());
    for bytes in [bytes, &[head, bytes, &tail[1..]].concat()] {
        dir.write("file", bytes);
        match grid_workbench::read_input::<P>(&dir.path("file")) {
            Ok((read, _)) => assert_eq!(
                read.to_string().parse::<P::Input>().unwrap().to_string(),
                read.to_string()
            ),
            Err(error) => {
                assert!(error.to_string().contains(": line ") && !error.to_string().contains('\n'))
            }
        }
        let answer = grid_workbench::read_answer::<P>(&input, &dir.path("file")).unwrap();
        if let Err(fault) = answer.and_then(|text| grid_workbench::judge::<P>(&input, &text)) {
            assert!((1..=bytes.len() + 1).contains(&fault.line));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_never_panic_a_reader_or_scorer(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..40),
            prop::collection::vec(any::<u8>(), 0..9).prop_map(|rest| [&[0xff, 0xfe][..], &rest].concat()),
            "[0-3 ,;.#*é\r\n-]{0,12}".prop_map(String::into_bytes),
            "[0-4] (([0-3]|4294967295|99999999999999999999)[ \n]){0,9}".prop_map(String::into_bytes),
        ],
        at: usize,
    ) {
        survives::<gamble_on_ice::Ice>(SAMPLES[0].1, &bytes, at);
        survives::<mountain_game::Mountain>(SAMPLES[1].1, &bytes, at);
        survives::<park_tour::Park>(SAMPLES[2].1, &bytes, at);
    }
}
