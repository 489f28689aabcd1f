//! Rinks unlike the contest's, on which the solver must never lose to a simple method.

use crate::{naive_score, row_major, slide, starting_probability};
use gamble_on_ice::*;
use grid_core::{Dir, Rng};

/// A random spanning tree of corridors.
fn maze(size: usize, rng: &mut Rng) -> Grid<bool> {
    let mut rocks = Grid::filled(size, size, true);
    let mut pending = vec![(Pos::new(0, 0), Pos::new(0, 0))];
    while let Some((door, room)) = pending.pop() {
        if rocks.get(room) == Some(&true) {
            (rocks[door], rocks[room]) = (false, false);
            let mut dirs = Dir::ALL;
            rng.shuffle(&mut dirs);
            pending.extend(dirs.map(|dir| (room.step(dir), room.step(dir).step(dir))));
        }
    }
    rocks
}

/// A rink of each family, with its name.
fn rinks(size: usize, rng: &mut Rng) -> Vec<(&'static str, Input)> {
    let (maze, last) = (maze(size, rng), size - 1);
    // It gets the row, the column and a random number from 0 to 1.
    type IsRock<'a> = &'a dyn Fn(usize, usize, f64) -> bool;
    let families: [(&str, IsRock); _] = [
        ("empty", &|_, _, _| false),
        ("sparse", &|_, _, random| random < 0.2),
        ("dense", &|_, _, random| random < 0.38),
        ("many pockets", &|_, _, random| random < 0.55),
        ("maze", &|row, col, _| maze[Pos::new(row, col)]),
        ("maze with loops", &|row, col, random| maze[Pos::new(row, col)] && random > 0.15),
        ("comb", &|row, col, _| row > 0 && col % 2 == 1),
        ("stripes", &|row, _, _| row % 2 == 1),
        ("one corridor", &|row, col, _| row % 2 == 1 && col != [0, last][row / 2 % 2]),
        ("rooms", &|row, col, random| (row % 5 == 4 || col % 5 == 4) && random > 0.2),
        ("sealed rooms", &|row, col, _| row % 4 == 3 || col % 4 == 3),
        ("pillars", &|row, col, _| row % 2 == 1 && col % 2 == 1),
        ("diagonals", &|row, col, _| (row + col) % 5 == 0),
    ];
    let rink = |(name, is_rock): (&'static str, IsRock)| {
        let rocks = Grid::from_fn(size, size, |pos| is_rock(pos.row(), pos.col(), rng.unit()));
        (name, Input::new(rocks).unwrap())
    };
    families.map(rink).into()
}

/// The score of dropping each rock on the least probable cell.
fn naive_greedy(input: &Input) -> i64 {
    let (mut rocks, mut probability) = (input.rocks().clone(), starting_probability(input));
    let next_rock = |_| {
        probability = slide(&rocks, &probability);
        let free = rocks.positions().filter(|&pos| !rocks[pos]);
        let rock = free.min_by(|&a, &b| probability[a].total_cmp(&probability[b])).unwrap();
        rocks[rock] = true;
        rock
    };
    naive_score(input, &Vec::from_iter(input.free_cells().map(next_rock)))
}

/// The best score that annealing comes across, when a step moves one rock and plays the whole game.
fn naive_annealer(input: &Input, steps: usize, rng: &mut Rng) -> i64 {
    let mut order = row_major(input).cells().to_vec();
    let mut current = naive_score(input, &order);
    let mut best = current;
    for steps_left in (1..=steps).rev() {
        let mut changed = order.clone();
        let rock = changed.remove(rng.below(order.len()));
        changed.insert(rng.below(order.len()), rock);
        let points = naive_score(input, &changed);
        let temperature = 150_000.0 / order.len() as f64 * steps_left as f64 / steps as f64;
        if (points - current) as f64 > temperature * rng.unit().ln() {
            (order, current, best) = (changed, points, best.max(points));
        }
    }
    best
}

fn effort(units: u64) -> Options {
    Options::default().effort(units)
}

#[test]
fn no_family_is_solved_better_by_the_naive_greedy() {
    for (size, units, threads) in [(9, 3, 1), (18, 20, 2), (30, 60, 1)] {
        for (name, input) in rinks(size, &mut Rng::new(size as u64)) {
            let found = solve_detailed(&input, &effort(units).threads(threads)).score;
            assert!(found >= naive_greedy(&input), "{name}, size {size}: {found}");
        }
    }
}

#[test]
fn no_small_rink_is_solved_better_by_the_naive_annealer_from_any_start() {
    for (size, threads) in [(5, 2), (7, 1)] {
        let mut rng = Rng::new(size as u64);
        for (name, input) in rinks(size, &mut rng) {
            let (naive, options) =
                (naive_annealer(&input, 3_000, &mut rng), effort(60).threads(threads));
            let cold = solve_detailed(&input, &options).score;
            let warm = improve(&input, &row_major(&input), &options).unwrap().score;
            assert!(cold.min(warm) >= naive, "{name}, size {size}: {cold} {warm} {naive}");
        }
    }
}

#[test]
fn progress_never_falls_and_ends_on_the_score() {
    for (size, units, threads) in [(3, 0, 1), (6, 9, 2), (14, 0, 1), (14, 30, 1), (24, 40, 2)] {
        for (name, input) in rinks(size, &mut Rng::new(units)) {
            let (sender, reports) = std::sync::mpsc::channel();
            let listener = move |progress: Progress| sender.send(progress.points).unwrap();
            let options = effort(units).threads(threads).on_progress(listener);
            let check = |output: &Output| {
                let reports = Vec::from_iter(reports.try_iter());
                assert!(reports.is_sorted(), "{name}, size {size}");
                assert_eq!(reports.last(), Some(&naive_score(&input, output.cells())), "{name}");
            };
            let output = solve_with(&input, &options);
            check(&output);
            check(&improve(&input, &output, &options).unwrap().output);
            check(&improve(&input, &row_major(&input), &options).unwrap().output);
        }
    }
}

/// The greedy beats a rollout towards a poor trap, which says little about the next trap.
/// Handing over then leaves a gap of tens of thousands of points.
#[test]
fn a_poor_first_trap_does_not_end_the_herding_on_a_contest_rink() {
    let gap = |seed| {
        let input = generate_with(seed, &Shape::default().with_density(0.25)).unwrap();
        bound(&input) - solve_detailed(&input, &effort(50)).score
    };
    let total: i64 = (0..40).map(gap).sum();
    assert!(total < 15_000, "{total}");
}
