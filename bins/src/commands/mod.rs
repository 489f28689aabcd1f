//! What each command does.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod make;
pub(crate) mod solve;

use crate::console::note;
use anyhow::Result;
use grid_core::{Problem, Score};
use std::path::Path;

/// Reads an input, and passes on any doubt about it.
fn read_input<P: Problem>(path: &Path, quiet: bool) -> Result<P::Input> {
    let input = grid_workbench::read_input::<P>(path)?;
    if let Some(caution) = P::caution(&input).filter(|_| !quiet) {
        note(format!("note: {caution}"));
    }
    Ok(input)
}

/// `label = N`, after the contest's decimal where it has one. Runners look for the last line.
fn score_lines(label: &str, score: Score) -> Vec<String> {
    let points = format!("{label} = {}", score.points());
    match score {
        Score::Decimal(value) => {
            vec![format!("Contest {}: {value:.6}", label.to_lowercase()), points]
        }
        _ => vec![points],
    }
}
