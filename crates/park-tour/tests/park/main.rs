//! The scorer against known values; the bound and solver against brute force.

mod families;
mod library;
#[path = "../../examples/patterns/parks.rs"]
mod parks;
mod state;

use grid_core::{Dir, Rng};
use park_tour::*;
use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The solver's whole-number lengths are this close to the true ones.
const PRECISION: f64 = 2e-7;

fn random_park(rng: &mut Rng, size: usize, density: f64) -> Grid<bool> {
    Grid::from_fn(size, size, |_| rng.unit() < density)
}

/// The answer's score, and whether the solver called it optimal.
fn solved(input: &Input, options: Options) -> (f64, bool) {
    let optimal = Arc::new(AtomicBool::new(false));
    let said = optimal.clone();
    let listener = move |progress: Progress| said.store(progress.optimal, Ordering::Relaxed);
    let solution = solve_detailed(input, &options.on_progress(listener));
    assert_eq!(score(input, &solution.output), Ok(solution.score), "{input}");
    assert_eq!(solution.optimal, optimal.load(Ordering::Relaxed));
    (solution.score, solution.optimal)
}

/// The longest connected piece of any even set of sides, trying them all from square `index` on.
fn brute_force(trees: &Grid<bool>, used: &mut Grid<Vec<Dir>>, index: usize) -> f64 {
    let Some(pos) = trees.positions().nth(index) else { return longest_piece(used.clone()) };
    let mut best = 0.0f64;
    for dirs in [&[][..], &[Dir::Right], &[Dir::Down], &[Dir::Right, Dir::Down]] {
        let is_open = |&dir: &Dir| !trees[pos] && trees.get(pos.step(dir)) == Some(&false);
        if (used[pos].len() + dirs.len()).is_multiple_of(2) && dirs.iter().all(is_open) {
            for &dir in dirs {
                used[pos].push(dir);
                used[pos.step(dir)].push(dir.opposite());
            }
            best = best.max(brute_force(trees, used, index + 1));
            for &dir in dirs {
                used[pos].pop();
                used[pos.step(dir)].pop();
            }
        }
    }
    best
}

fn longest_piece(mut used: Grid<Vec<Dir>>) -> f64 {
    let lengths = used.positions().map(|start| {
        let (mut pending, mut length) = (vec![start], 0.0);
        while let Some(pos) = pending.pop() {
            let dirs = std::mem::take(&mut used[pos]);
            length += if dirs.len() == 2 && dirs[0] == dirs[1].opposite() {
                1.0
            } else {
                dirs.len() as f64 / 2.0 * FRAC_PI_4
            };
            pending.extend(dirs.into_iter().map(|dir| pos.step(dir)));
        }
        length
    });
    lengths.fold(0.0, f64::max)
}

#[test]
fn the_sample_answer_gives_the_known_score() {
    let input = "3\n..*\n...\n*..".parse().unwrap();
    let answer = "8 0 0 0 1 1 1 1 2 2 2 2 1 1 1 1 0".parse().unwrap();
    assert_eq!(format!("{:.6}", score(&input, &answer).unwrap()), "0.897598");
}

#[test]
fn each_broken_rule_is_named_with_its_step() {
    let input: Input = "3\n..*\n...\n*..".parse().unwrap();
    let at = Pos::new;
    for (answer, step, rule) in [
        ("0", 0, Rule::Empty),
        ("4 1 1 1 2 1 3 2 1", 2, Rule::Outside(at(1, 3))),
        ("4 0 1 0 2 1 2 1 1", 1, Rule::Tree(at(0, 2))),
        ("4 0 0 0 1 2 2 1 0", 2, Rule::Jump(at(2, 2))),
        ("3 0 0 0 1 1 1", 2, Rule::NotClosed(at(1, 1))),
        ("1 0 0", 0, Rule::NotClosed(at(0, 0))),
        ("2 0 0 0 1", 1, Rule::UTurn(at(0, 1))),
        ("8 0 0 0 1 1 1 1 0 0 0 0 1 1 1 1 0", 4, Rule::Touch(at(0, 0))),
        ("8 0 0 0 1 1 1 2 1 2 2 1 2 1 1 1 0", 6, Rule::Cross(at(1, 1))),
    ] {
        assert_eq!(
            score(&input, &answer.parse().unwrap()),
            Err(Violation::new(step, rule)),
            "{answer}"
        );
    }
    assert_eq!(
        "5\n0 0".parse::<Output>(),
        Err(ParseError::new(1, "the count is 5, but 1 squares follow"))
    );
}

#[test]
fn tiny_parks_are_solved_and_bounded_exactly() {
    let mut rng = Rng::new(1);
    let mut with_routes = 0;
    for case in 0..2_400 {
        let size = 1 + case % 9;
        let density = 0.05 * size as f64 * rng.unit().sqrt();
        let trees = random_park(&mut rng, size, density);
        // Brute force doubles with each side beyond a spanning forest's.
        let is_free = |pos: Pos| usize::from(trees.get(pos) == Some(&false));
        let sides: usize = trees
            .positions()
            .map(|pos| {
                is_free(pos) * (is_free(pos.step(Dir::Right)) + is_free(pos.step(Dir::Down)))
            })
            .sum();
        if sides > trees.positions().map(is_free).sum::<usize>() + 8 {
            continue;
        }
        let length = brute_force(&trees, &mut Grid::from_fn(size, size, |_| Vec::new()), 0);
        let best = length / trees.cells().iter().filter(|&&tree| !tree).count() as f64;
        let Ok(input) = Input::new(trees) else {
            assert_eq!(length, 0.0);
            continue;
        };
        let (found, optimal) = solved(&input, Options::default().effort(1_000));
        assert!(optimal && (found - best).abs() < PRECISION, "{found} for {best}\n{input}");
        assert!((found..best + PRECISION).contains(&bound(&input)), "{input}");
        with_routes += 1;
    }
    assert!(with_routes > 1_000);
}

#[test]
fn the_best_route_need_not_lie_in_the_largest_component() {
    // The ring has 32 squares and gives 31.1; the clearing has 30 and gives 32.6.
    let mut rows = vec![".........*......"; 1];
    rows.extend([".*******.*......"; 4]);
    rows.extend([".*******.*******"; 3]);
    rows.push(".........*******");
    rows.extend(["****************"; 7]);
    let input: Input = format!("16\n{}", rows.join("\n")).parse().unwrap();
    let output = solve_with(&input, &Options::default().effort(1_000));
    assert!(output.cells().iter().all(|pos| pos.col() > 9));
    assert!((0.0..PRECISION).contains(&(bound(&input) - score(&input, &output).unwrap())));
}

#[test]
fn answers_are_legal_at_any_density_and_effort() {
    let mut rng = Rng::new(2);
    for case in 0..300 {
        let (size, density) =
            (2 + rng.below(if case % 10 == 0 { 130 } else { 40 }), 0.6 * rng.unit());
        let Ok(input) = Input::new(random_park(&mut rng, size, density)) else { continue };
        let options = Options::default().effort(rng.below(12) as u64).threads(1 + rng.below(3));
        assert!(solved(&input, options).0 > 0.0);
    }
}

#[test]
fn contest_parks_come_near_the_bound_repeatably() {
    for (density, allowed) in [(0.006, 0.0), (0.03, 2e-4), (0.15, 1.5e-3)] {
        let input =
            generate_with(1, &Shape::default().with_size(100).with_density(density)).unwrap();
        let options = Options::default().effort(300).threads(2);
        let (found, optimal) = solved(&input, options.clone());
        assert!((0.0..allowed + PRECISION).contains(&(1.0 - found / bound(&input))), "{density}");
        assert!(optimal || allowed > 0.0);
        assert_eq!(solve_with(&input, &options), solve_with(&input, &options));
    }
}

#[test]
fn the_contests_methods_alone_come_near_the_bound_on_its_parks() {
    for (density, effort, allowed) in
        [(0.006, 300, 0.0), (0.03, 300, 0.0), (0.2, 1_000, 2e-4), (0.2, 50, 1e-2)]
    {
        let input =
            generate_with(3, &Shape::default().with_size(200).with_density(density)).unwrap();
        let route = solve_for_contest(&input, &Options::default().effort(effort));
        let shortfall = 1.0 - score(&input, &route).unwrap() / bound(&input);
        assert!((0.0..allowed + PRECISION).contains(&shortfall), "{density}: {shortfall}");
    }
}

#[test]
fn tiles_improve_a_park_too_large_to_match_in_the_time() {
    let input = generate_with(1, &Shape::default().with_size(300).with_density(0.15)).unwrap();
    let [quick, tiled] =
        [15, 250].map(|effort| solved(&input, Options::default().effort(effort)).0);
    assert!(quick > 0.9 && tiled > quick + 0.02, "{quick} {tiled}");
}

#[test]
fn patterns_get_a_good_route_at_any_effort_and_a_better_one_with_more() {
    let lattice = Grid::from_fn(60, 60, |pos| (pos.row() + 2 * pos.col()) % 5 == 0);
    let is_wall = |line: usize, place: usize| line % 5 == 4 && place % 5 != 1;
    let rooms =
        Grid::from_fn(60, 60, |pos| is_wall(pos.row(), pos.col()) || is_wall(pos.col(), pos.row()));
    for (trees, least_quick, least_later) in [(lattice, 0.7, 0.8), (rooms, 0.8, 0.9)] {
        let input = Input::new(trees).unwrap();
        let [quick, later] =
            [0, 100].map(|effort| solved(&input, Options::default().effort(effort)).0);
        assert!(quick > least_quick && later > quick.max(least_later), "{quick} {later}");
    }
}

#[test]
fn turning_a_park_changes_no_proven_score_and_no_route_beats_a_bound() {
    let mut rng = Rng::new(3);
    let mut proven = 0;
    for case in 0..80 {
        // The densest have several components and large stray pieces.
        let (size, density) = (rng.range(15..45), [0.05, 0.2, 0.3, 0.38][case % 4]);
        let trees = random_park(&mut rng, size, density);
        let turned =
            Grid::from_fn(size, size, |pos| trees[Pos::new(size - 1 - pos.col(), pos.row())]);
        let inputs = [trees, turned].map(|trees| Input::new(trees).unwrap());
        let results = inputs.each_ref().map(|input| solved(input, Options::default().effort(150)));
        let best = results[0].0.max(results[1].0);
        assert!(best <= bound(&inputs[0]), "{}", inputs[0]);
        for (found, is_proven) in results {
            assert!(!is_proven || best - found < PRECISION, "{}", inputs[0]);
            proven += usize::from(is_proven);
        }
    }
    assert!(proven > 130, "{proven}");
}

#[test]
fn a_dense_park_with_many_flaws_is_proven_optimal() {
    let input = generate_with(2, &Shape::default().with_size(150).with_density(0.2)).unwrap();
    assert!(solved(&input, Options::default().effort(3_000)).1);
}

#[test]
fn a_park_that_is_nearly_cut_apart_is_proven_optimal() {
    let input = generate_with(0, &Shape::default().with_size(50).with_density(0.3)).unwrap();
    let (found, is_proven) = solved(&input, Options::default().effort(200));
    assert!(is_proven && format!("{found:.6}") == "0.766728", "{found}");
}

#[test]
fn generated_parks_follow_the_contests_distribution() {
    for seed in 0..12 {
        let input = generate(seed);
        let squares = input.trees().cells();
        let share = squares.iter().filter(|&&tree| tree).count() as f64 / squares.len() as f64;
        let alpha = [0.1, 0.02, 0.004][seed as usize % 3];
        assert!(
            (100..=800).contains(&input.trees().rows()) && (alpha..2.0 * alpha).contains(&share)
        );
    }
}
