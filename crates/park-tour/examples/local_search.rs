//! A solver of your own on `State`: a local search, which takes a few squares off the end of the route and
//! lays the longest way to close it again. `gridlab bundle park --main` makes it one file for the judge.

use grid_core::{Budget, Options, Pos};
use park_tour::{Input, State};
use std::{env, error::Error, io, time::Duration};

/// So many squares are taken off, and up to so many are laid.
const REMOVED: usize = 3;
const ADDED: usize = 7;

/// The greatest length that `steps_left` more steps can close the route with, and those steps, last first.
fn best_closing(state: &mut State, steps_left: usize) -> Option<(f64, Vec<Pos>)> {
    let mut best = state.is_finished().then(|| (state.length(), Vec::new()));
    let first = state.route()[0];
    let can_return = |pos: &Pos| {
        steps_left > 0
            && pos.row().abs_diff(first.row()) + pos.col().abs_diff(first.col()) <= steps_left
    };
    for pos in Vec::from_iter(state.legal_steps().filter(can_return)) {
        state.apply(pos).expect("the step is legal");
        if let Some((length, mut steps)) = best_closing(state, steps_left - 1) {
            steps.push(pos);
            best = best.filter(|(other, _)| *other > length).or(Some((length, steps)));
        }
        state.undo();
    }
    best
}

fn main() -> Result<(), Box<dyn Error>> {
    // `gridlab run` states its time limit in this variable. A judge does not.
    let limit = env::var("GRIDLAB_TIME_LIMIT").map_or(Ok(10.0), |seconds| seconds.parse())?;
    let budget = Budget::new(&Options::default(), Duration::from_secs_f64(0.8 * limit));
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    let mut state = State::new(&input);
    input.any_route().iter().try_for_each(|&pos| state.apply(pos))?;
    let (mut tries, mut tries_without_gain) = (0, 0);
    while tries_without_gain < 2 * state.route().len() && !budget.is_spent() {
        let earlier_length = state.length();
        for _ in 0..REMOVED {
            state.undo();
        }
        let (length, steps) = best_closing(&mut state, ADDED).expect("the old way closes it");
        steps.into_iter().rev().try_for_each(|pos| state.apply(pos))?;
        tries_without_gain = if length > earlier_length { 0 } else { tries_without_gain + 1 };
        state.rotate()?;
        tries += 1;
    }
    // `gridlab run` makes a column of this.
    eprintln!("tries = {tries}");
    print!("{}", state.output());
    Ok(())
}
