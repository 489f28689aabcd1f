//! The plan of a solve: a quick route in every component that could hold the best, and then a better one.

use super::component::{improve_component, improve_contest_component};
use super::cost::{MATCHING_SECONDS, QUICK_EFFORT};
use super::route::{bottlenecks::spare_bottlenecks, state::SearchState};
use crate::Input;
use crate::graph::components::BridgelessComponents;
use crate::graph::sides::{FULL, Length, Sides};
use grid_core::{Budget, Grid, Options, Pos};
use std::time::Duration;

/// Stray pieces of up to this share of the route can wait for the matching.
const REPLACED_STRAY_SHARE: f64 = 0.04;

/// The steps in which the entry points differ. A bundle holds only those that its entry point names.
#[derive(Clone, Copy)]
pub struct Methods<'a> {
    /// Takes in the caller's route, if there is one.
    pub start: &'a dyn Fn(&mut SearchState, &mut Budget),
    /// Makes every square of a component even. Returns false if the budget ran out first.
    pub make_even: fn(&mut SearchState, &[Pos], &mut Budget) -> bool,
    /// Lengthens the route in a component. Returns a length that no route there exceeds, unless the
    /// best route does.
    pub lengthen: fn(&mut SearchState, &[Pos], &mut Grid<Sides>, &mut Budget) -> Length,
}

pub const CONTEST_METHODS: Methods = Methods {
    start: &|_, _| {},
    make_even: |state, squares, budget| state.make_even(squares, budget),
    lengthen: improve_contest_component,
};

pub const ALL_METHODS: Methods = Methods {
    make_even: |state, squares, budget| {
        state.make_even(squares, budget) && spare_bottlenecks(state, squares, budget)
    },
    lengthen: improve_component,
    ..CONTEST_METHODS
};

/// What a search of a park has found.
pub struct Found {
    pub route: Vec<Pos>,
    pub length: Length,
    /// No other route is longer.
    pub upper_bound: Length,
    pub is_bound_trivial: bool,
}

/// Gives every component that could hold the best route a quick answer, and then a share of the time.
pub fn search_park(
    input: &Input,
    methods: Methods,
    free_count: usize,
    budget: &mut Budget,
) -> Option<Found> {
    let BridgelessComponents { open, components } = BridgelessComponents::new(input);
    let mut state = SearchState::new(&open, Some(free_count));
    (methods.start)(&mut state, budget);
    let answered = answer_quickly(&mut state, methods, &components, budget);
    // The components are sorted by falling size, so the contenders are the first ones.
    let contenders = components.partition_point(|squares| state.could_be_beaten_in(squares));
    let upper_bound =
        share_time(&mut state, methods, &components[..contenders.min(answered)], budget);
    let unanswered = components.get(answered).map_or(0, Vec::len);
    let upper_bound = upper_bound.max(FULL * unanswered as Length);
    let is_bound_trivial =
        components.iter().any(|squares| FULL * squares.len() as Length == upper_bound);
    Some(Found { route: state.route()?, length: state.length, upper_bound, is_bound_trivial })
}

/// Finds a route in one component after the other, until the rest are too small or the time runs out.
/// Returns how many it has done.
fn answer_quickly(
    state: &mut SearchState,
    methods: Methods,
    components: &[Vec<Pos>],
    budget: &Budget,
) -> usize {
    let seconds = budget.left();
    // However small an effort is, it gets the quick answer.
    let ample = Options::default().effort(QUICK_EFFORT);
    let budget =
        &mut if budget.is_timed() { budget.clone() } else { Budget::new(&ample, Duration::ZERO) };
    for (done, squares) in components.iter().enumerate() {
        if !state.could_be_beaten_in(squares)
            || budget.is_spent()
            || !(methods.make_even)(state, squares, budget)
        {
            return done;
        }
        // There is no need to join a few small pieces if a matching will soon replace them all.
        let will_be_matched = seconds > MATCHING_SECONDS * squares.len() as f64;
        let ignored_share = if will_be_matched { REPLACED_STRAY_SHARE } else { 0.0 };
        (state.make_route)(state, squares, ignored_share, budget);
    }
    components.len()
}

/// Searches each component for a share of the time that follows its size. Returns a length that no route
/// in them exceeds but the best.
fn share_time(
    state: &mut SearchState,
    methods: Methods,
    components: &[Vec<Pos>],
    budget: &mut Budget,
) -> Length {
    let mut squares_left: usize = components.iter().map(Vec::len).sum();
    let (mut scratch, mut upper_bound) = (state.open.clone(), 0);
    for squares in components {
        if !state.could_be_beaten_in(squares) {
            break;
        } else if budget.is_spent() {
            return upper_bound.max(FULL * squares.len() as Length);
        }
        let share = squares.len() as f64 / squares_left as f64;
        squares_left -= squares.len();
        let own_bound = budget
            .with_share(share, |budget| (methods.lengthen)(state, squares, &mut scratch, budget));
        upper_bound = upper_bound.max(own_bound);
    }
    upper_bound
}
