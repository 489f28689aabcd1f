//! A greedy T-join: the quick way from any set of sides to one that is even at every square.
//!
//! Flipping the sides along a path changes the parity of its two ends and of no other square. Each odd
//! square is paired with the nearest other by breadth-first search, which is short while many are left.
//! A test checks the parity on random parks.

use crate::graph::sides::Sides;
use crate::solver::cost::{NANOS_PER_VISIT, VISITS_PER_CLOCK_READ};
use grid_core::{Budget, Dir, Grid, Pos};

/// Per square, the way back to the start of a search. It is all `None` between searches.
pub type CameFrom = Grid<Option<Dir>>;

/// Makes every square of `component` even. Returns false if the budget ran out first.
pub fn fix_parity(
    open: &Grid<Sides>,
    used: &mut Grid<Sides>,
    came_from: &mut CameFrom,
    component: &[Pos],
    budget: &mut Budget,
) -> bool {
    let mut reached = Vec::new();
    let mut visits = 0;
    for &start in component {
        if !used[start].is_odd() {
            continue;
        }
        let end = nearest_odd(open, used, came_from, start, &mut reached);
        visits += reached.len();
        flip_path(used, came_from, end, &mut reached);
        if visits > VISITS_PER_CLOCK_READ {
            budget.charge(NANOS_PER_VISIT * std::mem::take(&mut visits));
            if budget.is_spent() {
                return false;
            }
        }
    }
    true
}

/// Flips the sides on the way back from `pos`, and clears up after the search that has found it.
pub fn flip_path(
    used: &mut Grid<Sides>,
    came_from: &mut CameFrom,
    mut pos: Pos,
    reached: &mut Vec<Pos>,
) {
    while let Some(back) = came_from[pos] {
        used[pos].toggle(back);
        pos = pos.step(back);
        used[pos].toggle(back.opposite());
    }
    reached.drain(..).for_each(|pos| came_from[pos] = None);
}

/// Lists the squares that the search reaches in `reached`, and their ways back in `came_from`.
fn nearest_odd(
    open: &Grid<Sides>,
    used: &Grid<Sides>,
    came_from: &mut CameFrom,
    start: Pos,
    reached: &mut Vec<Pos>,
) -> Pos {
    reached.push(start);
    let mut expanded = 0;
    // A component has an even number of odd squares, so another is found.
    loop {
        let pos = reached[expanded];
        expanded += 1;
        for dir in open[pos].iter() {
            let next = pos.step(dir);
            if next != start && came_from[next].is_none() {
                came_from[next] = Some(dir.opposite());
                reached.push(next);
                if used[next].is_odd() {
                    return next;
                }
            }
        }
    }
}
