//! Handing a component to the dynamic programming, and taking its route back.

use super::state::{SearchState, report};
use super::{cost, params::*};
use crate::decomposition::{Reduction, Sample};
use crate::relaxation::sides::{FULL, Length, Sides, length_on};
use crate::relaxation::window::write;
use grid_core::{Budget, Pos};

impl SearchState<'_> {
    /// Tries a narrow component before it is matched. If that leaves nothing for the matching to do,
    /// returns a length that no route there exceeds.
    pub fn search_if_narrow(
        &mut self,
        squares: &[Pos],
        is_patterned: bool,
        budget: &mut Budget,
    ) -> Option<Length> {
        // Without stray pieces the matching may do well too, and it does more in a short time.
        let allowed_seconds = budget.left() * if is_patterned { 1.0 } else { TRIAL_SHARE };
        let sample = Sample::new(self.open, squares, budget);
        if !sample.is_narrow || sample.least_seconds >= allowed_seconds {
            return None;
        }
        let graph = self.reduce(squares, &sample, budget)?;
        // Windows prove nothing, so they take over only where the matching is sure to do poorly. The
        // sample may have been narrower than the rest.
        let takes_over = is_patterned && graph.is_narrow();
        let optimum =
            self.search_reduced(graph, squares, if takes_over { 1.0 } else { 0.0 }, budget);
        optimum.or(takes_over.then_some(FULL * squares.len() as Length))
    }

    /// Reduces a component with its longest route, if there is the time and the memory.
    pub fn reduce(
        &mut self,
        squares: &[Pos],
        sample: &Sample,
        budget: &mut Budget,
    ) -> Option<Reduction> {
        if !sample.fits(budget) {
            return None;
        }
        budget.reserve(cost::TRACING_SECONDS * squares.len() as f64);
        let route = self.longest_route(squares, budget);
        Reduction::new(self.open, squares, &route, &mut self.rng, budget)
    }

    /// Solves the component exactly if there is time, and otherwise by windows for `window_share` of
    /// the budget. Returns the length of its longest route, if that is proven.
    pub fn search_reduced(
        &mut self,
        mut graph: Reduction,
        squares: &[Pos],
        window_share: f64,
        budget: &mut Budget,
    ) -> Option<Length> {
        let rng = &mut self.rng;
        let on_length = |length: Length, budget: &Budget| {
            report(budget, length.max(self.length), self.free_count, false);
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
        write(&mut self.used, squares, &graph.sides());
        self.update_best(squares, budget);
        is_optimal.then_some(graph.length)
    }

    /// The sides of the best route if that is in this component, and otherwise of its longest piece.
    fn longest_route(&mut self, squares: &[Pos], budget: &mut Budget) -> Vec<Sides> {
        let (pieces, _) = self.update_best(squares, budget);
        if self.holds_best(squares) {
            return self.best_sides(squares);
        }
        let longest = pieces.into_iter().max_by_key(|piece| length_on(&self.used, piece));
        let is_in_longest =
            |pos| longest.as_ref().is_some_and(|piece| piece.binary_search(pos).is_ok());
        squares
            .iter()
            .map(|pos| if is_in_longest(pos) { self.used[*pos] } else { Sides::NONE })
            .collect()
    }
}
