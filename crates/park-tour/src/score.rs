//! The judge. It uses none of the solver's code, or the bound's.

use crate::{Input, Output};
use grid_core::{Grid, Pos, Violation};
use std::{f64::consts::FRAC_PI_4, fmt};

/// A rule that an answer can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The route has no squares.
    Empty,
    /// The square is outside the park.
    Outside(Pos),
    /// The square holds a tree.
    Tree(Pos),
    /// The square shares no side with the one before it.
    Jump(Pos),
    /// This last square shares no side with the first.
    NotClosed(Pos),
    /// The route leaves the square by the side through which it came.
    UTurn(Pos),
    /// The route uses one of the square's sides again.
    Touch(Pos),
    /// The route goes straight through the square twice.
    Cross(Pos),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pos, fault) = match self {
            Rule::Empty => return f.write_str("the route has no squares"),
            Rule::Outside(pos) => (pos, "is outside the park"),
            Rule::Tree(pos) => (pos, "holds a tree"),
            Rule::Jump(pos) => (pos, "shares no side with the one before"),
            Rule::NotClosed(pos) => (pos, "is the last but shares no side with the first"),
            Rule::UTurn(pos) => (pos, "has a U-turn"),
            Rule::Touch(pos) => (pos, "has the route touch itself"),
            Rule::Cross(pos) => (pos, "has the route cross itself"),
        };
        write!(f, "square {} {} {fault}", pos.row(), pos.col())
    }
}

/// The contest's score: the route's length divided by the number of free squares.
pub fn score(input: &Input, output: &Output) -> Result<f64, Violation<Rule>> {
    let straights = count_straights(input, output)?;
    Ok(length(straights, output.cells().len() - straights) / input.free_count() as f64)
}

pub(crate) fn length(straights: usize, turns: usize) -> f64 {
    straights as f64 + turns as f64 * FRAC_PI_4
}

/// How often a legal route goes straight through a square.
pub(crate) fn count_straights(input: &Input, output: &Output) -> Result<usize, Violation<Rule>> {
    let route = output.cells();
    let Some(&last) = route.last() else { return Err(Violation::new(0, Rule::Empty)) };
    let size = input.trees().rows();
    let mut used_sides = Grid::filled(size, size, 0u8);
    let mut straights = 0;
    for (step, &pos) in route.iter().enumerate() {
        let broken = |rule: fn(Pos) -> Rule| Err(Violation::new(step, rule(pos)));
        match input.trees().get(pos) {
            None => return broken(Rule::Outside),
            Some(true) => return broken(Rule::Tree),
            Some(false) => {}
        }
        let entry = pos.direction_to(if step == 0 { last } else { route[step - 1] });
        let exit = pos.direction_to(*route.get(step + 1).unwrap_or(&route[0]));
        let (entry, exit) = match (entry, exit) {
            (Some(entry), Some(exit)) => (entry, exit),
            (None, _) if step > 0 => return broken(Rule::Jump),
            (_, None) if step + 1 == route.len() => return broken(Rule::NotClosed),
            // The gap is reported at the later of its two squares.
            _ => continue,
        };
        let sides = 1 << entry as u8 | 1 << exit as u8;
        let straight = entry == exit.opposite();
        if entry == exit {
            return broken(Rule::UTurn);
        } else if used_sides[pos] & sides != 0 {
            return broken(Rule::Touch);
        } else if used_sides[pos] != 0 && straight {
            return broken(Rule::Cross);
        }
        used_sides[pos] |= sides;
        straights += usize::from(straight);
    }
    Ok(straights)
}
