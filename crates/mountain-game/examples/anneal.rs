//! A solver of your own on `Budget`, `Rng` and `State`: simulated annealing of paths that cover the board, along
//! which all moves then run. An argument, as in `anneal 500`, sets an effort in place of the time limit.

use grid_core::{Budget, Dir, Grid, Options, Pos, Rng};
use mountain_game::{Input, State};
use std::{env, error::Error, io, iter::successors, time::Duration};

/// In moves, at the start and at the end.
const HOT: f64 = 8.0;
const COLD: f64 = 0.5;
/// The clock is read after so many steps, and each takes about this long.
const STEPS_PER_BATCH: usize = 1000;
const NANOS_PER_STEP: usize = 25;

/// For each cell, the next one on its path.
fn anneal(heights: &Grid<u16>, rng: &mut Rng, budget: &mut Budget) -> Grid<Option<Pos>> {
    // A block can share its move with the block that is one level lower in the next cell.
    let saved_moves =
        |from: Pos, to: Pos| f64::from(heights[from].saturating_sub(1).min(heights[to]));
    let mut next = Grid::filled(heights.rows(), heights.cols(), None);
    let mut previous = next.clone();
    while !budget.is_spent() {
        let temperature = HOT * (COLD / HOT).powf(budget.used());
        for _ in 0..STEPS_PER_BATCH {
            // A step joins two neighbours, and cuts the edges that are in the way.
            let from = Pos::new(rng.below(heights.rows()), rng.below(heights.cols()));
            let to = from.step(Dir::ALL[rng.below(4)]);
            let Some(&old_from) = previous.get(to) else { continue };
            let old_to = next[from];
            let gain = saved_moves(from, to)
                - old_to.map_or(0.0, |old_to| saved_moves(from, old_to))
                - old_from.map_or(0.0, |old_from| saved_moves(old_from, to));
            let closes_cycle = || successors(Some(to), |&pos| next[pos]).any(|pos| pos == from);
            if old_to != Some(to) && gain > temperature * rng.unit().ln() && !closes_cycle() {
                old_to.inspect(|&pos| previous[pos] = None);
                old_from.inspect(|&pos| next[pos] = None);
                (next[from], previous[to]) = (Some(to), Some(from));
            }
        }
        // Under an effort there is no clock, and only this spends the budget.
        budget.charge(STEPS_PER_BATCH * NANOS_PER_STEP);
    }
    next
}

fn main() -> Result<(), Box<dyn Error>> {
    // `gridlab run` states its time limit in this variable. A judge does not.
    let limit = env::var("GRIDLAB_TIME_LIMIT").map_or(Ok(10.0), |seconds| seconds.parse())?;
    let effort = env::args().nth(1).map(|effort| effort.parse()).transpose()?;
    let options = effort.map_or(Options::default(), |effort| Options::default().effort(effort));
    let mut budget = Budget::new(&options, Duration::from_secs_f64(0.8 * limit));
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    let heights = input.heights();
    let next = anneal(heights, &mut budget.rng(), &mut budget);

    let mut state = State::new(&input);
    let is_first = |pos: &Pos| heights.neighbours(*pos).all(|other| next[other] != Some(*pos));
    for first in heights.positions().filter(is_first) {
        // A move goes one level down with each cell, so its blocks have the same sum of level and place.
        let path = successors(Some(first), |&pos| next[pos]).enumerate();
        let blocks = path.flat_map(|(place, pos)| {
            (1..=heights[pos].into()).map(move |level: usize| (level + place, pos))
        });
        let mut blocks = Vec::from_iter(blocks);
        blocks.sort_by_key(|&(sum, _)| std::cmp::Reverse(sum));
        blocks.into_iter().try_for_each(|(_, pos)| state.apply(pos))?;
    }
    print!("{}", state.output());
    Ok(())
}
