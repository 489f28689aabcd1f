//! Bundles of programs that have no manifest.

use super::run_own;
use crate::{TestDir, feed};

/// It makes a program too large for park's judge, unless it is minified.
fn long_comment() -> String {
    "// A word.\n".repeat(5_000)
}

#[test]
fn a_program_that_names_none_of_our_crates_is_its_own_bundle() {
    let with_names_like_ours = "mod route { pub struct State; pub fn solve(_: State) {} }
        use route::*;
        fn main() { let grid_core = State; solve(grid_core) }\n";
    for problem in ["ice", "park"] {
        for program in ["fn main() {}\n", with_names_like_ours] {
            assert_eq!(run_own(&TestDir::new(), problem, program, "").0, program);
        }
    }
}

#[test]
fn modules_in_other_files_are_inlined_at_any_depth() {
    let dir = TestDir::new();
    let program = r#"mod a; #[path = "far/c.rs"] mod c; mod inline { pub mod e; } #[cfg(test)] mod absent;
        fn main() { print!("{}", a::b::r#type::N + c::d::N + inline::e::N); }"#;
    dir.write("a.rs", "#![allow(dead_code)]\r\npub mod b; // No line end follows.");
    dir.write("a/b/mod.rs", "\u{feff}pub mod r#type;\n");
    dir.write("a/b/type.rs", "pub const N: u64 = gamble_on_ice::TIME_LIMIT.as_secs();\n");
    dir.write("far/c.rs", "pub mod d;");
    dir.write("far/d.rs", "pub const N: u64 = 30;");
    dir.write("inline/e.rs", "pub const N: u64 = 400;");
    assert_eq!(run_own(&dir, "ice", program, "").1, "432");

    let bundle = "gridlab bundle ice --main mine.rs";
    dir.refuses(&format!("{bundle} -o far/d.rs"), "far/d.rs: this file is also being read");
    for (text, cause) in [
        ("\n\nuse rayon::join;", "far/d.rs: line 3: the judge could not compile this"),
        ("\nfn f( {}", "far/d.rs: line 2: this is not Rust"),
        ("mod lost;", "far/d.rs: line 1: the module's file is missing: far/d/lost.rs"),
        ("#[path = \"d.rs\"] mod again;", "far/d.rs: this module includes itself"),
    ] {
        dir.write("far/d.rs", text);
        dir.refuses(bundle, cause);
    }
    dir.write("far/d.rs", "");
    dir.write("mine.rs", format!("{program}\nuse rayon::join;"));
    dir.refuses(bundle, "mine.rs: line 3: ");
}

#[test]
fn minifying_keeps_a_macros_tokens() {
    let program = r#"macro_rules! sum { {$($term:expr,)*} => { 0 $(+ $term)* } }
        macro_rules! count { ($($token:tt)*) => { [$(stringify!($token)),*].len() } }
        fn main() { print!("{} {} {} {}", sum! { 1, 2, }, count![#[inline] | | > >,], stringify!(a + b), 1. as u8); }"#;
    let (source, printed) = run_own(&TestDir::new(), "park", &(long_comment() + program), "");
    assert!(source.len() < 500);
    assert_eq!(printed, "3 7 a + b 1");
}

#[test]
fn a_condition_is_read_as_the_judge_would_in_any_position() {
    let program = r#"#[cfg(any(test, feature = "local"))] use absent::Thing;
        #[cfg_attr(all(), cfg(debug_assertions))] mod absent;
        #[cfg(not(target_os = "linux"))] mod other_system;
        mod whole_file;
        #[cfg_attr(test, derive(absent::Arbitrary))]
        enum Kind { #[cfg(test)] Drawn(absent::Picture), Plain(#[cfg(windows)] absent::Handle, u8) }
        struct Point { x: u8, #[cfg(false)] y: absent::Number }
        trait Shown { #[cfg(test)] fn show(_: absent::Screen); }
        impl Shown for Point { #[cfg(test)] fn show(_: absent::Screen) {} }
        fn first<#[cfg(test)] T: absent::Trait>(#[cfg(test)] _: absent::Thing, values: [u8; 1]) -> u8 { values[0] }
        fn main() {
            #[cfg(test)] absent::start();
            let Point { x, #[cfg(false)] y: absent::Zero } = Point { x: 1, #[cfg(false)] y: absent::Zero };
            let _: &dyn Shown = &Point { x };
            let x = match Kind::Plain(#[cfg(windows)] absent::open(), x) {
                #[cfg(test)] Kind::Drawn(picture) => absent::save(picture),
                Kind::Plain(x) => first(#[cfg(test)] absent::Thing, [#[cfg(test)] absent::ONE, x]),
            };
            print!("{x}")
        }"#;
    let dir = TestDir::new();
    dir.write("whole_file.rs", "#![cfg(feature = \"local\")]\nmod lost;\nuse absent::*;");
    let (source, printed) = run_own(&dir, "park", &(long_comment() + program), "");
    assert_eq!((source.contains("absent"), &*printed), (false, "1"));

    let program = "#[cfg(atcoder)] mod judged; #[cfg(not(atcoder))] use absent::N; #[cfg(atcoder)] use judged::N;
        fn main() { print!(\"{N}\") }";
    dir.write("judged.rs", "pub const N: u8 = 7;");
    assert_eq!(run_own(&dir, "ice", program, "").1, "7");
    dir.refuses("gridlab bundle park --main mine.rs", "unresolved import `absent`");
}

#[test]
fn tests_take_no_room_when_room_is_short() {
    let test = |number| {
        format!(
            "#[test] fn case_{number}() {{ assert_eq!(park_tour::TIME_LIMIT.as_secs(), 10, \"the limit is the contest's\"); }}\n"
        )
    };
    let main =
        "fn main() { print!(\"{}\", park_tour::solve(&\"2\\n..\\n..\".parse().unwrap())); }\n";
    let program = String::from_iter((0..60).map(test)) + main;
    let (source, printed) = run_own(&TestDir::new(), "park", &program, "");
    assert!(!source.contains("case_") && printed.starts_with("4\n"));
}

#[test]
fn an_included_text_is_inlined_to_the_byte_and_other_includes_are_refused() {
    let dir = TestDir::new();
    let text = "\u{feff}\"a\\\r\n{b}";
    dir.write("data/text", text);
    let program = "#![doc = include_str!(\"notes.md\")]\nfn main() { print!(\"{}\", std::include_str!(\"data/text\")) }";
    assert_eq!(run_own(&dir, "ice", program, "").1, text);
    dir.refuses("gridlab bundle ice --main mine.rs -o data/text", "this file is also being read");
    for (call, cause) in [
        ("include!(\"data/text\")", "mine.rs: line 2: a bundle cannot inline this `include!`"),
        (
            "core::include_bytes!(\"data/text\")",
            "mine.rs: line 2: a bundle cannot inline this `include_bytes!`",
        ),
        (
            "include_str!(concat!(\"data/\", \"text\"))",
            "mine.rs: line 2: a bundle cannot inline this `include_str!`",
        ),
        ("include_str!(\"lost\")", "mine.rs: line 2: lost: "),
    ] {
        dir.write("mine.rs", format!("fn main() {{\n{call}; }}"));
        dir.refuses("gridlab bundle ice --main mine.rs", cause);
    }
}

#[test]
fn a_program_that_a_judge_cannot_build_is_refused_with_the_compilers_error() {
    let dir = TestDir::new();
    for (problem, code, cause) in [
        ("ice", "use rayon::prelude::*;", "`rayon`"),
        ("ice", "const N: u8 = \"1\";", "error[E0308]: mismatched types"),
        ("ice", "fn f() { gamble_on_ice::generate(0); }", "cannot find function `generate`"),
        ("ice", "fn f(rng: u8) { rng.gen() }", "reserved keyword `gen`"),
        ("park", "use proconio::input;", "`proconio`"),
        ("park", "use gamble_on_ice::Input;", "`gamble_on_ice`"),
    ] {
        dir.write("mine.rs", format!("\u{feff}fn main() {{}}\r\n{code}"));
        let ran = dir.run(&format!("gridlab bundle {problem} --main mine.rs -o main.rs"));
        let is_explained = ran.stderr.contains("mine.rs: line 2: ") && ran.stderr.contains(cause);
        assert!(ran.status == 2 && is_explained && !dir.path("main.rs").exists(), "{ran:?}");
    }
    dir.write("mine.rs", "");
    dir.refuses("gridlab bundle ice --main mine.rs", "`main` function not found");
    dir.refuses("gridlab bundle ice --main mine.rs --time-limit 1", "cannot be used with");
}

#[test]
fn a_bundle_that_cannot_be_checked_comes_with_a_note() {
    let dir = TestDir::new();
    let program = "extern crate rand as r;\nfn main() { r::random::<u8>(); }\n";
    dir.write("mine.rs", program);
    // In an empty folder there are no downloaded crates, and no programs.
    dir.write("empty/.keep", "");
    for (variable, cause) in [("CARGO_HOME", "`rand`"), ("PATH", "cannot run cargo")] {
        let mut command = dir.command("gridlab bundle ice --main mine.rs");
        let ran = feed(command.env(variable, dir.path("empty")), b"");
        let is_explained =
            ran.stderr.contains("the bundle is not checked") && ran.stderr.contains(cause);
        assert!(ran.status == 0 && ran.stdout == program && is_explained, "{ran:?}");
    }
}
