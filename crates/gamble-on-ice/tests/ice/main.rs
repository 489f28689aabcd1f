//! The scorer against known values and a naive twin; the bound and solver against brute force.

mod families;
mod library;
mod state;

use gamble_on_ice::*;
use grid_core::{Dir, Rng};
use sha2::{Digest, Sha256};
use std::sync::{Arc, Mutex};

fn row_major(input: &Input) -> Output {
    input.free_cells().collect::<Vec<_>>().into()
}

fn random_rink(rng: &mut Rng, max_size: usize) -> Option<Input> {
    let (size, density) = (1 + rng.below(max_size), rng.unit());
    Input::new(Grid::from_fn(size, size, |_| rng.unit() < density)).ok()
}

fn starting_probability(input: &Input) -> Grid<f64> {
    let (rocks, share) = (input.rocks(), 1.0 / input.free_cells().count() as f64);
    Grid::from_fn(rocks.rows(), rocks.cols(), |pos| if rocks[pos] { 0.0 } else { share })
}

/// Where the robot is after one slide.
fn slide(rocks: &Grid<bool>, probability: &Grid<f64>) -> Grid<f64> {
    let mut next = Grid::filled(rocks.rows(), rocks.cols(), 0.0);
    for pos in rocks.positions().filter(|&pos| !rocks[pos]) {
        for dir in [Dir::Up, Dir::Down, Dir::Left, Dir::Right] {
            let mut stop = pos;
            while rocks.get(stop.step(dir)) == Some(&false) {
                stop = stop.step(dir);
            }
            next[stop] += probability[pos] / 4.0;
        }
    }
    next
}

/// The rules, followed to the letter.
fn naive_score(input: &Input, order: &[Pos]) -> i64 {
    let (mut rocks, mut probability) = (input.rocks().clone(), starting_probability(input));
    let (mut alive, mut earnings) = (1.0, 0.0);
    for &rock in order {
        probability = slide(&rocks, &probability);
        alive -= probability[rock];
        earnings += alive;
        rocks[rock] = true;
    }
    (earnings / (order.len() - 1) as f64 * 1e6).round() as i64
}

fn best_order(input: &Input, order: &mut [Pos], fixed: usize) -> i64 {
    let tries = (fixed..order.len()).map(|other| {
        order.swap(fixed, other);
        let best = best_order(input, order, fixed + 1);
        order.swap(fixed, other);
        best
    });
    tries.max().unwrap_or_else(|| naive_score(input, order))
}

#[test]
fn the_generator_and_scorer_give_the_official_values() {
    let inputs: Vec<Input> = (0..100).map(generate).collect();
    let digest = Sha256::digest(inputs.iter().map(Input::to_string).collect::<String>());
    assert_eq!(
        format!("{digest:x}"),
        "a132c83f2923363294f448a4c849f0602f44ecebbbe23eafcb6832d78067360d"
    );
    let scores: Vec<i64> =
        inputs.iter().map(|input| score(input, &row_major(input)).unwrap()).collect();
    assert_eq!(scores[..3], [197_424, 123_685, 136_762]);
    assert_eq!(scores.iter().sum::<i64>(), 21_912_841);
}

#[test]
fn each_broken_rule_is_named_with_its_step() {
    let input: Input = "2 1\n.#\n..".parse().unwrap();
    for (answer, step, rule) in [
        ("0 0 2 0 1 1", 1, Rule::Outside(Pos::new(2, 0))),
        ("0 1", 0, Rule::Occupied(Pos::new(0, 1))),
        ("0 0 1 0 1 1 1 0", 3, Rule::Occupied(Pos::new(1, 0))),
        ("0 0 1 1", 2, Rule::Missing(Pos::new(1, 0))),
    ] {
        assert_eq!(score(&input, &answer.parse().unwrap()), Err(Violation::new(step, rule)));
    }
}

#[test]
fn answers_on_small_rinks_are_legal_and_scored_as_the_rules_say() {
    let mut rng = Rng::new(1);
    for case in 0..400 {
        let Some(input) = random_rink(&mut rng, 12) else { continue };
        let output =
            solve_with(&input, &Options::default().effort(case % 3).threads(1 + case as usize % 2));
        assert_eq!(score(&input, &output), Ok(naive_score(&input, output.cells())), "{input}");
    }
}

#[test]
fn the_bound_and_the_answer_of_a_tiny_rink_are_its_optimum() {
    let mut rng = Rng::new(3);
    let rinks = std::iter::repeat_with(|| random_rink(&mut rng, 4)).flatten();
    for input in rinks.filter(|input| input.free_cells().count() <= 7).take(500) {
        let best = best_order(&input, &mut row_major(&input).cells().to_vec(), 0);
        assert_eq!((bound(&input), solved(&input, 5)), (best, (best, true)), "{input}");
    }
}

/// The answer's score, and whether the solver called it optimal.
fn solved(input: &Input, effort: u64) -> (i64, bool) {
    let solution = solve_detailed(input, &Options::default().effort(effort));
    assert_eq!(score(input, &solution.output), Ok(solution.score));
    (solution.score, solution.optimal)
}

#[test]
fn contest_rinks_have_the_known_bounds_and_are_proven_exactly_when_they_meet_them() {
    assert_eq!((0..150).map(|seed| bound(&generate(seed))).sum::<i64>(), 149_941_576);
    let mut proven = 0;
    for input in (0..12).map(generate) {
        let (points, is_proven) = solved(&input, 60);
        assert_eq!(is_proven, points == bound(&input));
        proven += usize::from(is_proven);
    }
    assert!(proven >= 6);
}

#[test]
fn a_contest_rink_comes_near_the_bound_repeatably_and_reports_its_score() {
    let input = generate(4);
    let reported = Arc::new(Mutex::new(0));
    let latest = reported.clone();
    let options = Options::default()
        .effort(100)
        .threads(2)
        .on_progress(move |progress| *latest.lock().unwrap() = progress.points);
    let output = solve_with(&input, &options);
    let points = score(&input, &output).unwrap();
    assert!(bound(&input) - points < 40);
    assert!((*reported.lock().unwrap() - points).abs() <= 1);
    assert_eq!(solve_with(&input, &options), output);
}
