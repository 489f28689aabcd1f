//! The quick way from any set of sides to one that is even at every square.

use super::sides::Sides;
use grid_core::{Budget, Dir, Grid, Pos};

const NANOS_PER_VISIT: usize = 20;
const VISITS_PER_CLOCK_READ: usize = 8192;

/// Flips the sides on a shortest path from each odd square of a component to the nearest other.
/// `trail` is scratch space, all `None` between calls. Returns false if the budget ran out first.
pub(crate) fn even_out(
    open: &Grid<Sides>,
    used: &mut Grid<Sides>,
    trail: &mut Grid<Option<Dir>>,
    component: &[Pos],
    budget: &mut Budget,
) -> bool {
    let mut reached = Vec::new();
    let mut visits = 0;
    for &start in component {
        if !used[start].is_odd() {
            continue;
        }
        reached.push(start);
        let mut expanded = 0;
        // A component has an even number of odd squares, so another is found.
        let mut end = 'search: loop {
            let pos = reached[expanded];
            expanded += 1;
            for dir in open[pos].iter() {
                let next = pos.step(dir);
                if next != start && trail[next].is_none() {
                    trail[next] = Some(dir.opposite());
                    reached.push(next);
                    if used[next].is_odd() {
                        break 'search next;
                    }
                }
            }
        };
        while let Some(back) = trail[end] {
            used[end].toggle(back);
            end = end.step(back);
            used[end].toggle(back.opposite());
        }
        visits += reached.len();
        reached.drain(..).for_each(|pos| trail[pos] = None);
        if visits > VISITS_PER_CLOCK_READ {
            budget.charge(NANOS_PER_VISIT * std::mem::take(&mut visits));
            if budget.is_spent() {
                return false;
            }
        }
    }
    true
}
