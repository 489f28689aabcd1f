//! Builds an input in code, solves it and scores the answer.

use mountain_game::{Grid, Input, Options, bound, score, solve_with};
use std::{error::Error, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let input = Input::new(Grid::from_fn(10, 12, |pos| (pos.row() * pos.col() % 17) as u16))?;
    let output = solve_with(&input, &Options::default().time_limit(Duration::from_millis(300)));
    println!(
        "{} steps score {}, and no answer beats {}",
        output.cells().len(),
        score(&input, &output)?,
        bound(&input)
    );
    Ok(())
}
