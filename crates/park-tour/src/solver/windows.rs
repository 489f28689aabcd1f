//! Large neighbourhood search: small windows of the route are solved again by branch and bound.
//!
//! Invariant: the sides on a window's border stay as they are, so every square stays even. A window
//! costs about its area for each branch.

use super::{cost, params::BATCH_PER_THREAD};
use crate::relaxation::branch::BranchAndBound;
use crate::relaxation::region::Region;
use crate::relaxation::sides::Sides;
use grid_core::{Budget, Grid, Pos};

/// A rectangle, with both corners included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub first: Pos,
    pub last: Pos,
}

impl Window {
    /// The smallest window round the sorted `squares`.
    pub fn around(squares: &[Pos]) -> Window {
        let cols = || squares.iter().map(|pos| pos.col());
        Window {
            first: Pos::new(squares[0].row(), cols().min().unwrap_or(0)),
            last: Pos::new(squares[squares.len() - 1].row(), cols().max().unwrap_or(0)),
        }
    }

    pub fn widened(self, margin: usize) -> Window {
        let Window { first, last } = self;
        Window {
            first: Pos::new(first.row().saturating_sub(margin), first.col().saturating_sub(margin)),
            last: Pos::new(last.row() + margin, last.col() + margin),
        }
    }

    /// The longer of its height and width.
    pub fn extent(self) -> usize {
        (self.last.row() - self.first.row()).max(self.last.col() - self.first.col()) + 1
    }

    /// Windows of side `side` that cover this one, starting `shift` above and to its left.
    pub fn tiles(self, side: usize, shift: usize) -> Vec<Window> {
        let spans = |first: usize, last: usize| {
            let ends = (first + side - shift..=last + side).step_by(side);
            ends.map(move |end| (end.saturating_sub(side), end - 1))
        };
        let mut tiles = Vec::new();
        for (top, bottom) in spans(self.first.row(), self.last.row()) {
            for (left, right) in spans(self.first.col(), self.last.col()) {
                tiles.push(Window { first: Pos::new(top, left), last: Pos::new(bottom, right) });
            }
        }
        tiles
    }

    /// Those of the sorted `squares` that lie inside.
    pub fn select(self, squares: &[Pos]) -> Vec<Pos> {
        let before = |row, col| squares.partition_point(|&pos| pos < Pos::new(row, col));
        let row = |row| &squares[before(row, self.first.col())..before(row, self.last.col() + 1)];
        (self.first.row()..=self.last.row()).flat_map(row).copied().collect()
    }
}

/// Searches up to `branches` branches in each window of `component`, and keeps every gain.
pub(super) fn improve(
    open: &Grid<Sides>,
    used: &mut Grid<Sides>,
    component: &[Pos],
    windows: &[Window],
    branches: usize,
    budget: &mut Budget,
) {
    for batch in windows.chunks(1 + BATCH_PER_THREAD * (budget.threads() - 1)) {
        if budget.is_spent() {
            return;
        }
        let proposals = budget.spread(batch.to_vec(), |window, budget| {
            if budget.is_spent() {
                return None;
            }
            let region = Region::new(open, used, window.select(component));
            let present = region.value(&region.read(used));
            let mut search = BranchAndBound::new(region, present, cost::BRANCHING, budget);
            let sides = search.explore(branches, budget)?;
            Some((search.region, sides))
        });
        let mut changed = false;
        for (region, sides) in proposals.into_iter().flatten() {
            // An earlier window of the batch may have moved this one's gates or cut a connection outside it.
            let still_gains = || {
                let now = Region::new(open, used, region.ports.squares.clone());
                now.ports.gates == region.ports.gates
                    && now.value(&sides) > now.value(&now.read(used))
            };
            if !changed || !budget.is_spent() && still_gains() {
                region.write(used, &sides);
                changed = true;
            }
        }
    }
}
