//! How far from the optimum an answer can be. Every gap and proof that gridlab shows comes from here.

use grid_core::{Score, Tools};
use std::{error::Error, fmt};

/// A legal answer scores more than a bound, so that bound is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefutedBound {
    score: i64,
    bound: i64,
}

impl fmt::Display for RefutedBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the score {} refutes the bound {}", self.score, self.bound)
    }
}

impl Error for RefutedBound {}

/// The most whole points that another answer could gain. A proof may be tighter than the bound.
pub fn gap(score: i64, bound: i64, is_proven: bool) -> Result<i64, RefutedBound> {
    if score > bound {
        return Err(RefutedBound { score, bound });
    }
    Ok(if is_proven { 0 } else { bound.saturating_sub(score) })
}

/// Whether an answer given as text is legal, and `bound` proves it optimal. Whole points cannot tell
/// that where the contest's scores are decimals.
pub fn meets_bound<P: Tools>(
    input: &P::Input,
    answer: &str,
    bound: Score,
) -> Result<bool, RefutedBound> {
    let score = answer.parse().ok().and_then(|output| P::score_as_bounded(input, &output).ok());
    match score {
        Some(score) if score.value() > bound.value() => {
            Err(RefutedBound { score: score.points(), bound: bound.points() })
        }
        _ => Ok(score == Some(bound)),
    }
}
