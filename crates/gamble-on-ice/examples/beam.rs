//! A solver of your own on `State`: a beam search, which clones a state for each rock that it tries.
//! `gridlab bundle ice --main` makes it one file for the judge.

use gamble_on_ice::{Input, Pos, State};
use std::{env, error::Error, io, time::Instant};

/// The states that are kept each turn, and the rocks that are tried in each.
const WIDTH: usize = 4;
const CHILDREN: usize = 12;

/// An estimate of the final score. The fewer cells hold the robot's probability, the longer rocks can fall
/// elsewhere. If k cells hold equal shares, `spread` squared is k.
fn promise(state: &State, turns_left: usize, turns: usize) -> f64 {
    let spread: f64 = state.legal_steps().map(|pos| state.probability(pos).sqrt()).sum();
    let earnings_left = state.survival() * turns_left as f64 - spread * spread;
    state.score() as f64 + 1e6 * earnings_left / turns as f64
}

/// Some of the cells on which a rock would crush least. Most crush nothing, so they are taken from all over
/// the rink.
fn safest_cells(state: &State) -> Vec<Pos> {
    let mut cells = Vec::from_iter(state.legal_steps().map(|pos| (state.probability(pos), pos)));
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    let harmless = cells.partition_point(|cell| cell.0 < 1e-9);
    cells.iter().step_by((harmless / CHILDREN).max(1)).take(CHILDREN).map(|cell| cell.1).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let started = Instant::now();
    // `gridlab run` states its time limit in this variable. A judge does not.
    let limit = env::var("GRIDLAB_TIME_LIMIT").map_or(Ok(2.0), |seconds| seconds.parse())?;
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    let turns = input.free_cells().count();
    let mut beam = vec![State::new(&input)];
    for turns_left in (0..turns).rev() {
        let mut children = Vec::new();
        'expansion: for state in &beam {
            for pos in safest_cells(state) {
                let mut child = state.clone();
                child.apply(pos)?;
                children.push((promise(&child, turns_left, turns), child));
                // When time runs short, one child a turn finishes the game.
                if started.elapsed().as_secs_f64() > 0.8 * limit {
                    break 'expansion;
                }
            }
        }
        children.sort_by(|a, b| b.0.total_cmp(&a.0));
        // The same rocks in another order would fill the beam with copies.
        children.dedup_by(|a, b| a.0 == b.0);
        beam = children.into_iter().take(WIDTH).map(|(_, child)| child).collect();
    }
    print!("{}", beam[0].output());
    Ok(())
}
