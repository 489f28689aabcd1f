//! `State` against a naive twin, in random legal and illegal play.

use crate::{naive_score, random_rink, slide, starting_probability};
use gamble_on_ice::*;
use grid_core::{Dir, Rng};

#[test]
fn every_turn_agrees_with_the_naive_game_and_an_illegal_rock_changes_nothing() {
    let (mut rng, mut refused) = (Rng::new(1), 0);
    for _ in 0..300 {
        let Some(input) = random_rink(&mut rng, 7) else { continue };
        let (mut state, mut rocks) = (State::new(&input), input.rocks().clone());
        let mut probability = slide(&rocks, &starting_probability(&input));
        while !state.is_finished() {
            assert!(state.legal_steps().eq(rocks.positions().filter(|&pos| !rocks[pos])));
            assert!(rocks.positions().all(|pos| state.probability(pos) == probability[pos]));
            assert!((state.survival() - probability.cells().iter().sum::<f64>()).abs() < 1e-12);
            let (pos, before) = (Pos::new(rng.below(8), rng.below(8)), state.clone());
            for dir in Dir::ALL {
                let cells = std::iter::successors(Some(pos), |pos| Some(pos.step(dir)));
                let end = cells.take_while(|&pos| rocks.get(pos) == Some(&false)).last();
                assert_eq!(state.slide_end(pos, dir), end);
            }
            let expected = match rocks.get(pos) {
                None => Err(Rule::Outside(pos)),
                Some(true) => Err(Rule::Occupied(pos)),
                Some(false) => Ok(()),
            };
            assert_eq!(state.apply(pos), expected);
            if expected.is_ok() {
                rocks[pos] = true;
                probability = slide(&rocks, &probability);
            } else {
                assert_eq!(state, before);
                refused += 1;
            }
        }
        assert_eq!(state.score(), naive_score(&input, state.output().cells()));
        assert_eq!(state.rocks(), &rocks);
    }
    assert!(refused > 1_000);
}

#[test]
fn the_turns_gaps_add_up_to_the_gap_and_a_proven_answer_has_none() {
    let mut rng = Rng::new(2);
    for _ in 0..200 {
        let Some(input) = random_rink(&mut rng, 9) else { continue };
        let mut rocks = Vec::from_iter(input.free_cells());
        rng.shuffle(&mut rocks);
        let explanation = explain(&input, &rocks.into()).unwrap();
        let gap: f64 = explanation.turns.iter().map(|turn| turn.gap).sum();
        assert!((gap - (bound(&input) - explanation.score) as f64).abs() < 1.0, "{input}");
    }
    let input = generate(1);
    let solution = solve_detailed(&input, &Options::default().effort(300));
    let turns = explain(&input, &solution.output).unwrap().turns;
    assert!(solution.optimal && turns.iter().map(|turn| turn.gap).sum::<f64>() < 1.0);
}

#[test]
fn pockets_count_only_while_they_hold_probability() {
    // The rock on the corridor's middle splits it. Then one half is filled.
    let input: Input = "5 20\n.....\n#####\n#####\n#####\n#####".parse().unwrap();
    let explanation = explain(&input, &"0 2  0 0  0 1  0 3".parse().unwrap()).unwrap();
    assert_eq!(explanation.pockets, [1, 2, 2, 1]);
}
