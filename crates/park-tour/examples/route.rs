//! Builds an input in code, solves it and scores the answer.

use park_tour::{Grid, Input, Options, bound, score, solve_with};
use std::{error::Error, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let input = Input::new(Grid::from_fn(50, 50, |pos| pos.row() % 7 == 3 && pos.col() % 5 == 2))?;
    let output = solve_with(&input, &Options::default().time_limit(Duration::from_millis(300)));
    println!(
        "{} squares score {}, and no answer beats {}",
        output.cells().len(),
        score(&input, &output)?,
        bound(&input)
    );
    Ok(())
}
