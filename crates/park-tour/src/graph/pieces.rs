//! The connected pieces of some squares.

use super::sides::Sides;
use grid_core::{Dir, DisjointSets, Grid, Pos};

/// Groups `squares`, which are sorted and which `sides` never leaves, into connected pieces, each
/// sorted. Squares without sides are left out.
pub fn connected_pieces(sides: &Grid<Sides>, squares: &[Pos]) -> Vec<Vec<Pos>> {
    let mut sets = DisjointSets::new(squares.len());
    for_each_neighbour_pair(squares, |earlier, later, dir| {
        if sides[squares[earlier]].has(dir) {
            sets.join(earlier, later);
        }
    });
    let mut places = vec![0; squares.len()];
    let mut pieces: Vec<Vec<Pos>> = Vec::new();
    for (index, &pos) in squares.iter().enumerate().filter(|(_, pos)| sides[**pos] != Sides::NONE) {
        let first = sets.find(index);
        if first == index {
            places[index] = pieces.len() as u32;
            pieces.push(Vec::new());
        }
        pieces[places[first] as usize].push(pos);
    }
    pieces
}

/// Calls `visit` with the indices of every two of the sorted `squares` that share a side, and the
/// direction from the first to the second.
pub fn for_each_neighbour_pair(squares: &[Pos], mut visit: impl FnMut(usize, usize, Dir)) {
    let mut above = 0;
    for (index, &pos) in squares.iter().enumerate().skip(1) {
        if squares[index - 1].step(Dir::Right) == pos {
            visit(index - 1, index, Dir::Right);
        }
        while squares[above].step(Dir::Down) < pos {
            above += 1;
        }
        if squares[above].step(Dir::Down) == pos {
            visit(above, index, Dir::Down);
        }
    }
}
