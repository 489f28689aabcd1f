//! An Euler tour that never crosses itself, from a connected set of sides that is even everywhere.
//!
//! Pairing each square's sides as turns gives loops that do not cross. Switching the pairing in a
//! square whose turns lie on two loops merges them, so union-find makes one in nearly linear time. The
//! scorer tests it.

use crate::graph::sides::Sides;
use grid_core::{Dir, DisjointSets, Grid, Pos};

/// The closed route through every used side of `piece`.
pub fn tour(used: &Grid<Sides>, piece: &[Pos]) -> Vec<Pos> {
    // A side is numbered from the square above it or to its left.
    let side = |pos: Pos, dir: Dir| {
        let owner = if matches!(dir, Dir::Up | Dir::Left) { pos.step(dir) } else { pos };
        2 * (owner.row() * used.cols() + owner.col()) + dir as usize % 2
    };
    // A square with four used sides joins up to right and down to left, unless it is switched.
    let mut switched = Grid::filled(used.rows(), used.cols(), false);
    let exit = |switched: &Grid<bool>, pos: Pos, entry: Dir| {
        let entry = entry as usize;
        Dir::ALL[match used[pos] {
            Sides::ALL if switched[pos] => 3 - entry,
            Sides::ALL => entry ^ 1,
            Sides(two) => (two ^ 1 << entry).trailing_zeros() as usize,
        }]
    };

    let mut loops = DisjointSets::new(2 * used.cells().len());
    let mut steps = 0;
    for &pos in piece {
        for entry in used[pos].iter() {
            let exit = exit(&switched, pos, entry);
            if (entry as u8) < exit as u8 {
                loops.join(side(pos, entry), side(pos, exit));
                steps += 1;
            }
        }
    }
    // Switching a square whose turns lie on two loops makes them one.
    for &pos in piece.iter().filter(|&&pos| used[pos] == Sides::ALL) {
        switched[pos] = loops.join(side(pos, Dir::Up), side(pos, Dir::Down));
    }

    let mut pos = piece[0];
    let mut heading = used[pos].iter().next().expect("a square of a piece has used sides");
    let route = (0..steps).map(|_| {
        pos = pos.step(heading);
        heading = exit(&switched, pos, heading.opposite());
        pos
    });
    route.collect()
}
