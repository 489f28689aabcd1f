//! Parks unlike the contest's, on none of which the route may fall far short.

use crate::{PRECISION, parks::patterned_parks, random_park, solved};
use grid_core::Rng;
use park_tour::*;

fn effort(units: u64) -> Options {
    Options::default().effort(units)
}

#[test]
fn every_density_and_pattern_comes_near_the_bound() {
    let mut rng = Rng::new(4);
    let mut parks = patterned_parks(60, &mut rng);
    for percent in (0..=60).step_by(4) {
        parks.push((
            "random",
            Input::new(random_park(&mut rng, 60, percent as f64 / 100.0)).unwrap(),
        ));
    }
    for (name, input) in parks {
        let ((found, is_proven), bound) = (solved(&input, effort(300)), bound(&input));
        assert!(found > 0.99 * bound && found <= bound, "{name}: {found} of {bound}\n{input}");
        assert!(!is_proven || bound - found < PRECISION, "{name}: {found} of {bound}\n{input}");
    }
}

#[test]
fn overgrown_parks_are_proven_optimal_and_the_bound_is_that_optimum() {
    let mut rng = Rng::new(5);
    let (_, rooms) = patterned_parks(180, &mut rng)
        .into_iter()
        .find(|(name, _)| *name == "rooms-random-doors")
        .unwrap();
    let random = [(120, 0.35), (200, 0.38), (300, 0.4), (300, 0.45), (300, 0.6)]
        .map(|(size, density)| Input::new(random_park(&mut rng, size, density)).unwrap());
    for input in random.into_iter().chain([rooms]) {
        let (found, is_proven) = solved(&input, effort(1_000));
        assert!(is_proven && (0.0..PRECISION).contains(&(bound(&input) - found)), "{input}");
    }
}

/// A T-join that is blind to bottlenecks reaches 56% of the bound on these.
#[test]
fn the_quick_answer_to_an_overgrown_park_keeps_most_of_its_pieces() {
    let shape = Shape::default().with_size(300).with_density(0.38);
    let share_of_bound = |seed| {
        let input = generate_with(seed, &shape).unwrap();
        solved(&input, effort(0)).0 / bound(&input)
    };
    let mean_share = (0..5).map(share_of_bound).sum::<f64>() / 5.0;
    assert!(mean_share > 0.75, "{mean_share}");
}

#[test]
fn windows_come_near_the_optimum_when_there_is_no_time_to_prove_it() {
    let input = generate_with(5, &Shape::default().with_size(200).with_density(0.35)).unwrap();
    let (quick, optimum) = (solve_with(&input, &effort(0)), bound(&input));
    assert!(score(&input, &quick).unwrap() < 0.98 * optimum);
    for threads in [1, 2] {
        let options = effort(400).threads(threads);
        for solution in
            [solve_detailed(&input, &options), improve(&input, &quick, &options).unwrap()]
        {
            assert!(
                !solution.optimal && (0.99..=1.0).contains(&(solution.score / optimum)),
                "{}",
                solution.score / optimum
            );
        }
    }
}

/// The passages are narrow and a matching falls into many pieces, but those are cheap to join.
#[test]
fn a_lattice_with_stray_trees_is_matched_and_more_effort_never_costs_much() {
    let mut rng = Rng::new(6);
    let is_brick = |pos: Pos| pos.row() % 2 == 1 && (pos.col() + pos.row()) % 4 != 1;
    let input =
        Input::new(Grid::from_fn(240, 240, |pos| is_brick(pos) || rng.unit() < 0.01)).unwrap();
    let scores = [50, 80, 120, 200, 400].map(|units| solve_detailed(&input, &effort(units)));
    let bound = scores[4].bound;
    let shares = scores.map(|solution| solution.score / bound);
    assert!(shares[1] > 0.985 && shares[4] > 0.993, "{shares:?}");
    assert!(shares.is_sorted_by(|less, more| *more > less - 0.002), "{shares:?}");
}
