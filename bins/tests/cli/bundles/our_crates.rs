//! Bundles of our own crates: each builds with plain `rustc` and gives a good answer.

use super::{FLAGS, run_own};
use crate::{SAMPLES, TestDir, feed};

/// On an input that the solver proves optimal long before its limit, the clock does not affect the score.
fn check(problem: &str, input: &str, size_limit: usize) {
    let dir = TestDir::new();
    let source = dir.ok(&format!("gridlab bundle {problem} --time-limit 900"));
    assert!(source.len() <= size_limit && source.contains("from_millis(900000)"));
    // Names are shortened in park's bundle, but messages are not.
    for unused in ["fn solve_detailed", "Explanation", "only a start can be illegal"] {
        assert!(!source.contains(unused), "{unused}");
    }
    dir.write("main.rs", source);
    dir.write("in", input);
    let optimum = dir.ok(&format!("gridlab bound {problem} in")).replace("Bound", "Score");
    // Every other test runs our crates under edition 2024.
    dir.ok(&format!("rustc {FLAGS} --edition 2024 --emit metadata main.rs"));
    dir.ok(&format!("rustc {FLAGS} --edition 2021 main.rs -o bundled"));
    let ran = feed(&mut std::process::Command::new(dir.path("bundled")), input.as_bytes());
    dir.write("out", ran.stdout);
    let judged = dir.ok(&format!("gridlab score {problem} in out"));
    assert_eq!(judged.lines().last(), optimum.lines().last());
}

#[test]
fn ice() {
    check("ice", &TestDir::new().ok("gridlab gen ice --seed 1"), 512 << 10);
}

#[test]
fn mountain() {
    check("mountain", &"9 9 9 9 9 9\n".repeat(6), 512 << 10);
}

/// It leaves a user's own `main` some of the judge's 50,000 bytes.
#[test]
fn park() {
    check("park", &TestDir::new().ok("gridlab gen park --seed 4 --size 60 --density 0.1"), 48_500);
}

#[test]
fn a_program_that_calls_parks_solve_fits() {
    for call in ["solve(&input)", "solve_for_contest(&input, &Default::default())"] {
        let read =
            "let input = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();";
        let program = format!("fn main() {{ {read} print!(\"{{}}\", park_tour::{call}); }}");
        assert!(run_own(&TestDir::new(), "park", &program, SAMPLES[2].1).1.starts_with("8\n"));
    }
}

#[test]
fn the_examples_build_and_solve_without_our_solvers() {
    let ice = include_str!("../../../../crates/gamble-on-ice/examples/beam.rs");
    let mountain = include_str!("../../../../crates/mountain-game/examples/greedy.rs");
    let park = include_str!("../../../../crates/park-tour/examples/local_search.rs");
    for (problem, program, least_score) in
        [("ice", ice, 850_000), ("mountain", mountain, 96_500), ("park", park, 1_000_000)]
    {
        let dir = TestDir::new();
        let input = dir.ok(&format!("gridlab gen {problem} --seed 1 --size 12"));
        let (source, answer) = run_own(&dir, problem, program, &input);
        assert!(source.starts_with(program) && !source.contains("fn solve_with"));
        dir.write("in", input);
        dir.write("out", answer);
        let judged = dir.ok(&format!("gridlab score {problem} in out"));
        assert!(crate::last_number(&judged) >= least_score, "{problem}: {judged}");
    }
}

#[test]
fn the_annealer_passes_the_organisers_mark_under_an_effort() {
    let dir = TestDir::new();
    dir.write("mine.rs", include_str!("../../../../crates/mountain-game/examples/anneal.rs"));
    dir.ok("gridlab bundle mountain --main mine.rs -o main.rs");
    dir.ok("rustc -O -D warnings --edition 2024 main.rs -o bundled");
    let input = dir.ok("gridlab gen mountain --seed 1");
    let mut program = std::process::Command::new(dir.path("bundled"));
    dir.write("out", feed(program.arg("200"), input.as_bytes()).stdout);
    dir.write("in", input);
    assert!(crate::last_number(&dir.ok("gridlab score mountain in out")) > 89_000);
}

#[test]
fn a_program_can_use_all_that_a_crate_exports() {
    let program = r#"
        mod work {
            use CRATE::*;
            pub fn report(input: &Input) -> String {
                let options = Options::default().effort(1).stop_flag(Default::default());
                let solution = improve(input, &solve_detailed(input, &options).output, &options).unwrap();
                debug_assert_eq!(score(input, &solution.output), Ok(solution.score));
                format!("{} {}", explain(input, &solution.output).unwrap().score, solution.score <= bound(input))
            }
        }
        fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            print!("{}", work::report(&text.parse::<::CRATE::Input>().unwrap()));
        }"#;
    let tiny_rink = include_str!("../../../../testdata/ice/tiny.txt");
    for (problem, name, input, expected) in [
        ("ice", "gamble_on_ice", tiny_rink, "587500 true"),
        ("mountain", "mountain_game", "7 7\n2 3", "99992 true"),
    ] {
        let printed = run_own(&TestDir::new(), problem, &program.replace("CRATE", name), input).1;
        assert_eq!(printed, expected);
    }
    let dir = TestDir::new();
    dir.write("mine.rs", program.replace("CRATE", "park_tour"));
    dir.refuses("gridlab bundle park --main mine.rs", "but the judge takes 50000");
}

#[test]
fn parks_scorer_fits_beside_a_program_with_names_like_ours() {
    let program = r#"
        use grid_core::{Budget, Grid, Options, Rng, text::Words};
        use park_tour::*;
        #[derive(Clone)]
        struct Window(u8);
        fn solve(rng: &mut Rng) -> Output {
            let (a, b) = (Grid::filled(1, 1, Window(0)), rng.below(1));
            assert_eq!(usize::from(a.cells()[0].0), b);
            Words::new("0 0 0 1 1 1 1 0").cells(0).unwrap().into()
        }
        fn main() {
            let input: Input = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
            let budget = Budget::new(&Options::default(), TIME_LIMIT);
            print!("{:.6}", score(&input, &solve(&mut budget.rng())).unwrap());
        }"#;
    // The comment leaves no room for the program as it stands.
    for (comment, is_kept) in
        [("// A word.\n".to_owned(), true), ("// A word.\n".repeat(5_000), false)]
    {
        let (source, printed) =
            run_own(&TestDir::new(), "park", &(comment + program), SAMPLES[2].1);
        assert!(source.len() <= 50_000 && source.starts_with("// A word.") == is_kept);
        assert_eq!(printed, "0.448799");
    }
}

#[test]
fn a_programs_own_names_keep_nothing_in_our_crates() {
    for (code, is_solver_kept) in [
        ("use gamble_on_ice::*; fn solve() {} fn main() { solve(); let _ = score; }", false),
        (
            "use gamble_on_ice::Input; fn solve(_: Input) {} mod m { use crate::{Input, solve}; } fn main() {}",
            false,
        ),
        (
            "fn solve() {} fn main() { use gamble_on_ice::*; let _: fn(&Input) -> Output = solve; }",
            true,
        ),
        (
            "extern crate gamble_on_ice as ice; mod m { fn f() { let _ = ice::solve; } } fn main() {}",
            true,
        ),
    ] {
        let dir = TestDir::new();
        dir.write("mine.rs", code);
        let source = dir.ok("gridlab bundle ice --main mine.rs");
        assert_eq!(source.contains("fn solve_with"), is_solver_kept, "{code}");
    }
}
