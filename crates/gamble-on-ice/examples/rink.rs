//! Builds an input in code, solves it and scores the answer.

use gamble_on_ice::{Grid, Input, Options, bound, score, solve_with};
use std::{error::Error, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let input =
        Input::new(Grid::from_fn(20, 20, |pos| (pos.row() * 5 + pos.col() * pos.col()) % 13 == 0))?;
    let output = solve_with(&input, &Options::default().time_limit(Duration::from_millis(300)));
    println!(
        "{} rocks score {}, and no answer beats {}",
        output.cells().len(),
        score(&input, &output)?,
        bound(&input)
    );
    Ok(())
}
