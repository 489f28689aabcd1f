//! Handing a component to the dynamic programming, and taking its route back.

use super::cost::TRACING_SECONDS;
use super::route::state::{SearchState, report};
use crate::decomposition::reduction::Reduction;
use crate::graph::sides::{Length, Sides, length_on, write};
use grid_core::{Budget, Pos, Rng};

/// An exact search is begun if it looks like taking no more than this share of the time left.
const EXACT_SHARE: f64 = 0.6;
/// Before it, windows get this share of the time that it is likely to take.
const WINDOWS_BEFORE_EXACT: f64 = 0.3;

/// Solves the component exactly if there is time. Otherwise it goes on by windows, for `window_share` of the
/// budget. Returns the length of its longest route, if that is proven.
pub fn search_by_clusters(
    state: &mut SearchState,
    squares: &[Pos],
    window_share: f64,
    budget: &mut Budget,
) -> Option<Length> {
    budget.reserve(TRACING_SECONDS * squares.len() as f64);
    let route = longest_route(state, squares, budget);
    // With the same random choices, the search would only repeat the one that made the start.
    let rng = &mut Rng::new(budget.rng().bits() ^ state.start_length as u64);
    let mut graph = Reduction::new(state.open, squares, &route, budget)?;
    let on_length = |length: Length, budget: &Budget| {
        report(budget, length.max(state.length), state.free_count, false);
    };
    let plan = graph.plan_whole(EXACT_SHARE * budget.left(), rng, budget);
    let is_optimal = plan.is_some_and(|plan| {
        // An exact search that is cut short has nothing to show, so windows go first.
        let share = WINDOWS_BEFORE_EXACT * (plan.seconds() / budget.left()).min(1.0);
        budget.with_share(share, |budget| graph.improve(on_length, rng, budget));
        graph.solve_whole(plan, budget)
    });
    if !is_optimal {
        budget.with_share(window_share, |budget| graph.improve(on_length, rng, budget));
    }
    write(&mut state.used, squares, &graph.sides());
    state.update_best(squares, budget);
    is_optimal.then_some(graph.length)
}

/// The sides of the best route if that is in this component, and otherwise of its longest piece.
fn longest_route(state: &mut SearchState, squares: &[Pos], budget: &mut Budget) -> Vec<Sides> {
    let (pieces, _) = state.update_best(squares, budget);
    if state.holds_best(squares) {
        return state.best_sides(squares);
    }
    let longest = pieces.into_iter().max_by_key(|piece| length_on(&state.used, piece));
    let is_in_longest =
        |pos| longest.as_ref().is_some_and(|piece| piece.binary_search(pos).is_ok());
    squares
        .iter()
        .map(|pos| if is_in_longest(pos) { state.used[*pos] } else { Sides::NONE })
        .collect()
}
