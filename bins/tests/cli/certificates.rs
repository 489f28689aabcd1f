//! `bound --certificate` and `verify`.

use crate::{SAMPLES, TestDir, last_number};
use flate2::read::{GzDecoder, GzEncoder};
use grid_core::{Rng, Shape, Tools};
use serde_json::{Value, json};
use std::io::Read;

fn text_of(dir: &TestDir, name: &str) -> String {
    std::io::read_to_string(GzDecoder::new(std::fs::File::open(dir.path(name)).unwrap())).unwrap()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzEncoder::new(text.as_bytes(), Default::default()).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn verify_prints_the_bound_that_was_certified_by_each_kind_of_proof() {
    let dir = TestDir::new();
    let generated = |line: &str| dir.ok(&format!("gridlab gen {line}"));
    for (problem, input, words) in [
        ("mountain", generated("mountain --seed 0 --size 8"), &["\nrow"][..]),
        ("mountain", "9 9 9 9 9 9 9 9\n".repeat(8), &["\nlevel"]),
        ("mountain", MIXED_MOUNTAIN.into(), &["\nrow", "\nlevel"]),
        ("park", generated("park --seed 1 --size 40 --density 0.03"), &["\nduals"]),
        ("park", generated("park --seed 216"), &["\nwindow", "\nside", "\nleaf"]),
        ("park", BRANCHING_PARK.into(), &["\ndone\nside", "\nwindow"]),
        ("park", generated("park --seed 205"), &["\nwindow", "\nside", "\nleaf"]),
    ] {
        dir.write("in", input);
        let bound = dir.run(&format!("gridlab bound {problem} in --certificate proof"));
        assert_eq!(bound, dir.run(&format!("gridlab bound {problem} in")));
        assert_eq!(bound, dir.run(&format!("gridlab verify {problem} in proof")));
        let text = text_of(&dir, "proof");
        assert!(words.iter().all(|word| text.contains(word)), "{words:?}");
    }
}

/// Its proof splits the whole component into cases.
const BRANCHING_PARK: &str = include_str!("../../../testdata/certificates/park-that-branches.txt");
/// The program bounds its rough top best, and the flow its flat base.
const MIXED_MOUNTAIN: &str = include_str!("../../../testdata/certificates/mountain.txt");

#[test]
fn verify_judges_an_answer_and_says_whether_it_is_proven() {
    let dir = TestDir::new();
    dir.write("in", "3\n...\n...\n...\n");
    dir.write("short", "4  0 0  0 1  1 1  1 0");
    dir.write("illegal", "4\n0 0\n0 1\n2 2\n1 0");
    dir.ok("park in --effort 10 -o best");
    let bound = dir.ok("gridlab bound park in --certificate proof");
    let verify = |answer: &str| dir.run(&format!("gridlab verify park in proof --answer {answer}"));
    let score = |answer: &str| dir.ok(&format!("gridlab score park in {answer}"));
    assert_eq!(verify("best").stdout, format!("{bound}Proven optimal\n{}", score("best")));
    let gap = last_number(&bound) - last_number(&score("short"));
    let [short, illegal] = ["short", "illegal"].map(verify);
    assert!(short.stdout.contains(&format!("\nAt most {gap} points")), "{short:?}");
    assert_eq!((illegal.status, illegal.stdout), (1, format!("{bound}Score = 0\n")));
    assert!(illegal.stderr.contains("line 4"));

    let fields = |answer: &str| {
        let all: Value = serde_json::from_str(&verify(&format!("{answer} --json")).stdout).unwrap();
        json!([all["bound"], all["score"], all["gap"], all["optimal"], all["fault"]["line"]])
    };
    let most = last_number(&bound);
    assert_eq!(fields("best"), json!([most, most, 0, true, null]));
    assert_eq!(fields("short"), json!([most, most - gap, gap, false, null]));
    assert_eq!(fields("illegal"), json!([most, 0, null, false, 4]));
    assert_eq!(
        dir.ok("gridlab verify park in proof --json"),
        dir.ok("gridlab bound park in --json")
    );
}

#[test]
fn ice_needs_no_certificate_and_the_others_do() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen ice --seed 0"));
    let bound = dir.run("gridlab bound ice in --certificate proof");
    assert!(bound.stderr.contains("needs no certificate") && !dir.path("proof").exists());
    assert_eq!(dir.ok("gridlab verify ice in"), bound.stdout);
    dir.refuses("gridlab verify ice in in", "give an answer after --answer");
    dir.write("in", "2 1");
    dir.refuses("gridlab verify mountain in", "--certificate FILE");
    dir.refuses("gridlab bound mountain in --certificate in", "also being read");

    let mut rng = Rng::new(1);
    for seed in 0..600 {
        let unusual = Shape::default().with_size(rng.range(8..30)).with_density(0.7 * rng.unit());
        let shape = if seed < 200 { Shape::default() } else { unusual };
        let Ok(rink) = gamble_on_ice::generate_with(seed, &shape) else { continue };
        let checked = gamble_on_ice::Ice::verify(&rink, &mut std::io::empty()).unwrap();
        assert_eq!(checked.points(), gamble_on_ice::bound(&rink), "{rink}");
    }
}

#[test]
fn a_bound_from_an_exhaustive_search_says_what_its_certificate_proves_instead() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen park --seed 2 --size 100 --density 0.38"));
    let bound = dir.run("gridlab bound park in --certificate proof");
    assert_eq!(bound.stdout, dir.ok("gridlab bound park in"));
    let proven = last_number(&dir.ok("gridlab verify park in proof"));
    assert!(bound.stderr.contains("rests on an exhaustive search"), "{bound:?}");
    assert_eq!(last_number(&bound.stderr), proven);
    assert!((1..proven / 20).contains(&(proven - last_number(&bound.stdout))), "{bound:?}");
}

#[test]
fn a_file_that_is_cut_damaged_or_for_another_input_gets_a_clear_error() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen mountain --seed 0 --size 4"));
    dir.write("other", dir.ok("gridlab gen mountain --seed 1 --size 4"));
    dir.write("park", SAMPLES[2].1);
    let bound = dir.ok("gridlab bound mountain in --certificate proof");
    dir.refuses(
        "gridlab verify mountain other proof",
        "proof: line 1: the text is not for this input",
    );
    dir.refuses("gridlab verify park park proof", "not for this problem");
    dir.refuses("gridlab verify mountain in in", "in: a certificate must be a gzipped file");

    let (text, bytes) = (text_of(&dir, "proof"), std::fs::read(dir.path("proof")).unwrap());
    dir.write("saved", gzip(&text.replace('\n', "\r\n")));
    assert_eq!(dir.ok("gridlab verify mountain in saved"), bound);
    let mut rng = Rng::new(2);
    for round in 0..40 {
        // The header's first ten bytes include some that mean nothing.
        let (mut damaged, place) = (bytes.clone(), rng.range(10..bytes.len()));
        if round % 2 == 0 {
            damaged.truncate(place)
        } else {
            damaged[place] ^= 0x55
        }
        dir.write("damaged", damaged);
        dir.refuses("gridlab verify mountain in damaged", "damaged: line ");
    }
}

#[test]
fn a_row_that_lists_a_link_twice_proves_nothing() {
    let dir = TestDir::new();
    dir.write("in", "2 1");
    dir.write("three-moves", "1 2\n1 1\n1 1\n");
    let header = "gridlab-certificate 1 mountain 00000100000001b3";
    dir.write("proof", gzip(&format!("{header}\nclaim 0\nrow 2 0 1 2 0 1 2 1 524288\nend\n")));
    dir.refuses(
        "gridlab verify mountain in proof --answer three-moves",
        "line 3: a row lists a link twice",
    );
}

#[test]
fn the_certificates_of_every_release_still_verify() {
    let dir = TestDir::new();
    for (problem, input, certificate, bound) in [
        (
            "mountain",
            MIXED_MOUNTAIN,
            &include_bytes!("../../../testdata/certificates/format-1-mountain.gz")[..],
            99_811,
        ),
        (
            "park",
            include_str!("../../../testdata/certificates/park.txt"),
            include_bytes!("../../../testdata/certificates/format-1-park.gz"),
            974_008,
        ),
        (
            "park",
            BRANCHING_PARK,
            include_bytes!("../../../testdata/certificates/format-2-park.gz"),
            987_613,
        ),
    ] {
        dir.write("in", input);
        dir.write("proof", certificate);
        assert_eq!(last_number(&dir.ok(&format!("gridlab verify {problem} in proof"))), bound);
    }
}
