//! What becomes of the cycles that the annealing closes.
//!
//! A short cycle is refused. Long ones may stand for a while, because finding each at once would take a walk along a
//! whole path, and refusing them would trap the ends of paths in corridors. They are then *patched*, as in Karp's
//! heuristic for the travelling salesman: two opposite sides of a square are swapped for the other two.
//!
//! ```text
//!   o - p - q - o          o - p   q - o
//!                              |   |
//!       r - s        =>        r   s
//!       |   |                  |   |
//!       o - o                  o - o
//! ```

use super::{END, PathCover};
use grid_core::{CellIndex, DisjointSets};

/// A longer cycle is left for the next patching.
const MAX_SHORT_CYCLE: usize = 12;

/// Two neighbouring cells.
type Edge = [CellIndex; 2];

/// Two edges of the cover that lie side by side. A swap with an edge from `END` to `END` is a plain cut.
type Square = [Edge; 2];

impl PathCover {
    /// Joins two ends of paths, unless that closes a short cycle.
    pub(super) fn try_join(&mut self, [a, b]: Edge) -> bool {
        // Walking from both stops at the end of the shorter path.
        let walks = self.walk(a).zip(self.walk(b)).take(MAX_SHORT_CYCLE);
        let is_cycle = walks.last().is_some_and(|(last, _)| last == b);
        if !is_cycle {
            self.join(a, b);
        }
        !is_cycle
    }

    /// Patches or cuts every cycle, by Kruskal's algorithm over the squares.
    pub(super) fn patch_cycles(&mut self) {
        // Each cycle is a set, and all paths share one with `END`.
        let mut sets = DisjointSets::new(self.layout.cell_count());
        let edges = self.cells.iter().flat_map(|&p| self.neighbours[p].map(|q| [p, q]));
        let edges = Vec::from_iter(edges.filter(|&[p, q]| q < p));
        edges.iter().for_each(|&[p, q]| _ = sets.join(p.index(), q.index()));

        let squares_and_cut = |edge| self.squares_on(edge).chain([[edge, [END, END]]]);
        let squares = edges.into_iter().filter(|&[_, q]| q != END).flat_map(squares_and_cut);
        let mut patches = Vec::from_iter(
            squares.filter(|&[[p, _], [r, _]]| sets.find(p.index()) != sets.find(r.index())),
        );
        patches.sort_by_cached_key(|&square| self.loss(square));
        for square @ [[p, q], [r, s]] in patches {
            let is_intact = self.is_joined(p, q) && self.is_joined(r, s);
            if is_intact && sets.join(p.index(), r.index()) {
                self.swap_sides(square);
            }
        }
    }

    fn squares_on(&self, edge @ [p, q]: Edge) -> impl Iterator<Item = Square> + '_ {
        let is_horizontal = p.index().abs_diff(q.index()) == 1;
        let sideways = if is_horizontal { self.layout.stride() } else { 1 };
        let sides = [[p - sideways, q - sideways], [p + sideways, q + sideways]].into_iter();
        sides.filter(|&[r, s]| self.is_joined(r, s)).map(move |side| [edge, side])
    }

    fn loss(&self, [[p, q], [r, s]]: Square) -> i32 {
        let weight = |a, b| self.weights.of_edge(a, b);
        weight(p, q) + weight(r, s) - weight(p, r) - weight(q, s)
    }

    fn swap_sides(&mut self, [[p, q], [r, s]]: Square) {
        self.cut(p, q);
        self.cut(r, s);
        self.join(p, r);
        self.join(q, s);
    }
}
