//! Choosing the squares of a window.

use super::sides::Sides;
use grid_core::{Grid, Pos};
use std::collections::HashSet;

/// The squares within `radius` steps of `centre`, sorted.
pub fn ball(open: &Grid<Sides>, centre: &[Pos], radius: usize) -> Vec<Pos> {
    let mut seen: HashSet<Pos> = centre.iter().copied().collect();
    let mut squares: Vec<Pos> = seen.iter().copied().collect();
    let mut expanded = 0;
    for _ in 0..radius {
        for place in std::mem::replace(&mut expanded, squares.len())..squares.len() {
            let pos = squares[place];
            squares.extend(
                open[pos].iter().map(|dir| pos.step(dir)).filter(|&next| seen.insert(next)),
            );
        }
    }
    squares.sort_unstable();
    squares
}

/// Those of the sorted `squares` that lie in the `side` rows and columns before `end`.
pub fn tile(squares: &[Pos], end: Pos, side: usize) -> Vec<Pos> {
    let before = |row, col| squares.partition_point(|&pos| pos < Pos::new(row, col));
    let row = |row| &squares[before(row, end.col().saturating_sub(side))..before(row, end.col())];
    (end.row().saturating_sub(side)..end.row()).flat_map(row).copied().collect()
}

/// A tile from the middle of the sorted `squares`, on which to measure what they are like.
pub fn middle_tile(squares: &[Pos], side: usize) -> Vec<Pos> {
    let middle = squares[squares.len() / 2];
    tile(squares, Pos::new(middle.row() + side / 2, (middle.col() + 1).max(side)), side)
}
