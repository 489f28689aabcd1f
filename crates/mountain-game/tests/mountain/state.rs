//! `State` against a naive twin, in random legal and illegal play.

use crate::random_board;
use grid_core::Rng;
use mountain_game::*;

/// The heights after legal `steps`, and the moves that they make, by the rules as the contest words them.
fn naive_game(input: &Input, steps: &[Pos]) -> (Grid<u16>, Vec<Vec<Pos>>) {
    let (mut heights, mut moves) = (input.heights().clone(), Vec::<Vec<Pos>>::new());
    for &pos in steps {
        let goes_on = |last: Pos| last.direction_to(pos).is_some() && heights[last] == heights[pos];
        match moves.last_mut() {
            Some(path) if goes_on(path[path.len() - 1]) => path.push(pos),
            _ => moves.push(vec![pos]),
        }
        heights[pos] -= 1;
    }
    (heights, moves)
}

#[test]
fn every_step_agrees_with_the_naive_game_and_undo_restores_every_field() {
    let (mut rng, mut refused, mut longest) = (Rng::new(1), 0, 0);
    for _ in 0..150 {
        let input = random_board(&mut rng, 4, 6);
        let (mut state, mut earlier) = (State::new(&input), Vec::new());
        while !state.is_finished() {
            let (heights, moves) = naive_game(&input, state.output().cells());
            assert_eq!((state.heights(), state.moves()), (&heights, moves.len()));
            assert_eq!(state.current_move(), moves.last().map_or(&[][..], Vec::as_slice));
            assert!(state.legal_steps().eq(heights.positions().filter(|&pos| heights[pos] > 0)));
            longest = longest.max(state.current_move().len());

            let onward = Vec::from_iter(state.onward_steps());
            let anywhere = Pos::new(rng.below(5), rng.below(5));
            let (pos, before) = (*onward.get(rng.below(3)).unwrap_or(&anywhere), state.clone());
            let expected = match heights.get(pos) {
                None => Err(Rule::Outside(pos)),
                Some(0) => Err(Rule::AlreadyLevel(pos)),
                Some(_) => Ok(()),
            };
            assert_eq!(state.apply(pos), expected);
            if expected.is_err() {
                assert_eq!(state, before);
                refused += 1;
            } else if rng.below(4) == 0 {
                assert_eq!((state.undo(), &state), (Some(pos), &before));
            } else {
                assert_eq!(state.moves() == before.moves(), onward.contains(&pos));
                earlier.push(before);
            }
        }
        let (heights, moves) = naive_game(&input, state.output().cells());
        assert!(heights.cells().iter().all(|&height| height == 0));
        assert_eq!(state.score(), 100_000 - moves.len() as i64);
        while state.undo().is_some() {
            assert_eq!(Some(&state), earlier.pop().as_ref());
        }
        assert!(earlier.is_empty());
    }
    assert!(refused > 1_000 && longest > 3);
}

#[test]
fn clones_of_a_long_game_go_their_own_ways() {
    let input = generate_with(0, &Shape::default().with_size(8)).unwrap();
    let answer = solve_with(&input, &Options::default().effort(5));
    let (mut state, mut clones) = (State::new(&input), Vec::new());
    for &pos in &answer {
        clones.push(state.clone());
        state.apply(pos).unwrap();
    }
    assert!(state.is_finished() && state.output() == answer && clones.len() > 2_000);
    while let Some(clone) = clones.pop() {
        let (steps, mut detour) = (&answer.cells()[..clones.len()], clone.clone());
        detour.apply(clone.legal_steps().last().unwrap()).unwrap();
        assert!(state.undo().is_some() && detour.undo().is_some());
        assert!(state == clone && detour == clone && clone.output().cells() == steps);
        assert_eq!(clone.current_move(), naive_game(&input, steps).1.pop().unwrap_or_default());
    }
}

#[test]
fn a_solution_has_a_true_bound_that_is_better_than_the_flows() {
    let input = generate_with(0, &Shape::default().with_size(8)).unwrap();
    let solution = solve_detailed(&input, &Options::default().effort(600));
    let levels = explain(&input, &solution.output).unwrap().levels;
    let by_flow = 100_000 - levels.iter().map(|level| level.fewest as i64).sum::<i64>();
    assert!(solution.score < solution.bound && solution.bound < by_flow);
    assert!(bound(&input) <= solution.bound);
}
