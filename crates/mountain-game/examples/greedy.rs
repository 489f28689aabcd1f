//! A solver of your own on `State`: a greedy that looks one move ahead, by trying steps and undoing them.
//! `gridlab bundle mountain --main` makes it one file for the judge.

use mountain_game::{Input, Pos, State};
use std::{env, error::Error, io, time::Instant};

/// A move is followed this many steps ahead, as flat ground has very many ways to go on.
const LOOKAHEAD: usize = 8;

/// How many steps the move under way can make if it goes on with `pos`.
fn reach(state: &mut State, pos: Pos, lookahead: usize) -> usize {
    state.apply(pos).expect("the step is legal");
    let onward = if lookahead > 0 { state.onward_steps().collect() } else { Vec::new() };
    let further = onward.into_iter().map(|next| reach(state, next, lookahead - 1)).max();
    state.undo();
    1 + further.unwrap_or(0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    // `gridlab run` states its time limit in this variable. A judge does not.
    let limit = env::var("GRIDLAB_TIME_LIMIT").map_or(Ok(10.0), |seconds| seconds.parse())?;
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    let mut state = State::new(&input);
    while !state.is_finished() {
        // Going on is free. A new move starts on a tallest cell, which no other move could reach.
        let mut candidates = Vec::from_iter(state.onward_steps());
        if candidates.is_empty() {
            let tallest = state.heights().cells().iter().max();
            candidates
                .extend(state.legal_steps().filter(|&pos| state.heights().get(pos) == tallest));
        }
        let lookahead = if started.elapsed().as_secs_f64() < 0.5 * limit { LOOKAHEAD } else { 0 };
        let best = candidates.into_iter().max_by_key(|&pos| reach(&mut state, pos, lookahead));
        state.apply(best.expect("an unfinished game has a legal step"))?;
    }
    print!("{}", state.output());
    Ok(())
}
