//! The cheapest matching of a whole component, before any prices. It gives a bound, and nearly a route.

use super::incumbent::Incumbent;
use crate::graph::sides::{FULL, Length, Sides, read};
use crate::matching::{gadgets::PortGraph, window::Window};
use grid_core::{Budget, Grid, Pos};

/// The matching stops in time to leave this long for each square, to be finished greedily and joined.
const FINISHING_SECONDS: f64 = 500e-9;
/// It gets this share of the time even so.
const LEAST_SHARE: f64 = 0.5;
/// A matching has done poorly if the route that it gives has less than this share of its bound.
pub const POOR_SHARE: f64 = 0.99;

pub struct FirstMatching {
    pub whole: Window,
    pub sides: Vec<Sides>,
    /// If not, the sides may have odd squares.
    pub is_finished: bool,
    /// How long it took.
    pub seconds: f64,
    /// No route in the component is longer than both this and the incumbent.
    pub upper_bound: Length,
}

impl FirstMatching {
    /// Matches the component `squares`, and offers the incumbent the result.
    pub fn new(
        open: &Grid<Sides>,
        squares: &[Pos],
        incumbent: &mut impl Incumbent,
        budget: &mut Budget,
    ) -> Self {
        let (started, most) = (budget.elapsed(), FULL * squares.len() as Length);
        let mut whole = Window::new(PortGraph::closed(open, open, squares.to_vec()), budget);
        // Building the matcher and reading its result are long steps, which a stop must not wait for.
        let solve = |budget: &mut _| whole.solve(most - incumbent.length(), budget);
        let share = 1.0 - FINISHING_SECONDS * squares.len() as f64 / budget.left();
        let is_solved =
            !budget.is_stopped() && budget.with_share(share.clamp(LEAST_SHARE, 1.0), solve);
        let upper_bound = whole.most_length(whole.lower_bound);
        let is_wanted = !budget.is_stopped() && upper_bound > incumbent.length();
        let sides = if is_wanted { whole.matched_sides(budget) } else { read(open, squares) };
        let seconds = budget.elapsed() - started;
        if is_wanted {
            incumbent.offer(squares, &sides, budget);
        }
        FirstMatching { whole, sides, is_finished: is_solved && is_wanted, seconds, upper_bound }
    }
}
