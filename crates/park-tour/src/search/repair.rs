//! Repairing the flaws that prices leave, by branch and bound in a closed window round each.

use super::branch::{Task, branch_and_bound, lessen_loss};
use super::{component::ComponentSearch, incumbent::Incumbent, pricing::MAX_CUT};
use crate::graph::area::ball;
use crate::graph::sides::{Sides, read, write};
use crate::matching::sweep::Sweep;
use crate::matching::{flaws::Flaw, gadgets::PortGraph, window::Window};
use grid_core::Budget;

/// Repairs each flaw of `route` once. Returns true if one window held the whole component, which leaves no more to do.
pub fn repair_flaws(
    search: &mut ComponentSearch<impl Incumbent>,
    route: &mut Vec<Sides>,
    radius: usize,
    branches: usize,
    budget: &mut Budget,
) -> bool {
    let flaws =
        [search.whole.flaws(&search.matching).all(), search.whole.flaws(route).strays].concat();
    // A large stray piece is not enclosed. A window on it may still join it up.
    let centre = |flaw: &Flaw| {
        if flaw.len() > MAX_CUT { vec![flaw[radius % flaw.len()]] } else { flaw.clone() }
    };
    let (open, incumbent) = (search.open, search.incumbent.length());
    let area = |flaw: &Flaw| ball(open, &centre(flaw), radius);
    if flaws.first().is_none_or(|flaw| 2 * area(flaw).len() > route.len()) {
        branch_on_whole(search, budget);
        return true;
    }
    let (squares, used) = (&search.whole.ports.squares, &mut *search.used);
    write(used, squares, route);
    let improve = |_: &_, window, sides: &mut _, budget: &mut _| {
        lessen_loss(window, sides, incumbent, branches, budget);
        None
    };
    Sweep { open, used, prices: &mut search.prices }.run(&flaws, area, improve, budget);
    *route = read(used, squares);
    search.offer(route, budget);
    false
}

fn branch_on_whole(search: &mut ComponentSearch<impl Incumbent>, budget: &mut Budget) {
    let (open, incumbent) = (search.open, search.incumbent.length());
    let mut window =
        Window::new(PortGraph::closed(open, open, search.whole.ports.squares.clone()), budget);
    window.set_prices(&search.prices);
    let cutoff = search.most() - incumbent - 1;
    let task =
        Task { start: &search.matching, cutoff, incumbent, branches: usize::MAX, is_closed: true };
    let explored = branch_and_bound(&mut window, task, budget);
    search.prove_loss(explored.lower_bound);
    #[cfg(feature = "tools")]
    {
        let (area, doubled_cost) = (search.whole.ports.squares.clone(), 2 * explored.lower_bound);
        let windows = [crate::matching::free_border::WindowCost { area, doubled_cost }];
        super::evidence::keep(&mut search.evidence, explored.lower_bound, &search.whole, &windows);
    }
    if let Some((sides, _)) = explored.best {
        search.offer(&sides, budget);
    }
}
