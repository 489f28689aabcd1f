//! A solver of your own, built on our reader, scorer and budget. It plays random greedy games for a
//! second and prints the best. `gridlab bundle mountain --main` makes it one file for the judge.

use grid_core::{Budget, Grid, Options, Pos, Rng};
use mountain_game::{Input, Output, score};
use std::{error::Error, io, time::Duration};

/// Each move starts on the tallest cell, and runs downhill for as long as it can.
fn play(mut heights: Grid<u16>, rng: &mut Rng) -> Output {
    let mut cells: Vec<Pos> = heights.positions().collect();
    rng.shuffle(&mut cells);
    let mut steps = Vec::new();
    loop {
        let mut next = cells.iter().copied().max_by_key(|&pos| heights[pos]);
        let steps_before = steps.len();
        while let Some(pos) = next.filter(|&pos| heights[pos] > 0) {
            heights[pos] -= 1;
            steps.push(pos);
            next = heights.neighbours(pos).find(|&other| heights[other] == heights[pos]);
        }
        if steps.len() == steps_before {
            return Output::from(steps);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::new(&Options::default(), Duration::from_secs(1));
    let input: Input = io::read_to_string(io::stdin())?.parse()?;
    let mut rng = budget.rng();
    let mut best = play(input.heights().clone(), &mut rng);
    let mut best_score = score(&input, &best)?;
    while !budget.is_spent() {
        let output = play(input.heights().clone(), &mut rng);
        let new_score = score(&input, &output)?;
        if new_score > best_score {
            (best, best_score) = (output, new_score);
        }
    }
    print!("{best}");
    Ok(())
}
