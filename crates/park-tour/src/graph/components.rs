//! The 2-edge-connected components of the park, found by union-find on its planar dual.
//!
//! A closed route uses no bridge, so it stays inside one component. Time is nearly linear. The
//! brute-force tests of the bound cover it.

use super::{pieces::connected_pieces, sides::Sides};
use crate::Input;
use grid_core::{Dir, DisjointSets, Grid, Pos};
use std::cmp::Reverse;

/// A park without its bridges: the sides that lie on no cycle.
pub struct BridgelessComponents {
    /// The sides that some closed route can use.
    pub open: Grid<Sides>,
    /// The 2-edge-connected components, largest first. A route stays inside one.
    pub components: Vec<Vec<Pos>>,
}

impl BridgelessComponents {
    pub fn new(input: &Input) -> BridgelessComponents {
        // Corners joined by walls lie in one face of the graph of free squares, and a side is a
        // bridge exactly when it has the same face at both ends.
        let stride = input.trees().cols() + 1;
        let ends = |pos: Pos, dir: Dir| {
            let top_left = pos.row() * stride + pos.col();
            let clockwise = [0, 1, stride + 1, stride];
            (top_left + clockwise[dir as usize], top_left + clockwise[(dir as usize + 1) % 4])
        };
        let free: Vec<Pos> = input.trees().positions().filter(|&pos| input.is_free(pos)).collect();
        let mut faces = DisjointSets::new(stride * stride);
        for &pos in &free {
            for dir in Sides::from_fn(|dir| !input.is_free(pos.step(dir))).iter() {
                let (a, b) = ends(pos, dir);
                faces.join(a, b);
            }
        }
        let mut open = Grid::filled(input.trees().rows(), input.trees().cols(), Sides::NONE);
        for &pos in &free {
            let corners = Dir::ALL.map(|dir| faces.find(ends(pos, dir).0));
            open[pos] =
                Sides::from_fn(|dir| corners[dir as usize] != corners[(dir as usize + 1) % 4]);
        }
        let mut components = connected_pieces(&open, &free);
        components.sort_by_key(|component| Reverse(component.len()));
        BridgelessComponents { open, components }
    }
}
