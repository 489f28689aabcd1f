//! What the steps of the search in one component share.
//!
//! Invariant: no route in the component is longer than both `upper_bound` and the incumbent.

use super::{first_matching::FirstMatching, incumbent::Incumbent};
use crate::graph::sides::{FULL, Length, Sides};
use crate::matching::{prices::Prices, window::Window};
use grid_core::{Budget, Grid};

pub struct ComponentSearch<'a, I> {
    pub open: &'a Grid<Sides>,
    /// Scratch space for the component's sides.
    pub used: &'a mut Grid<Sides>,
    pub incumbent: &'a mut I,
    pub whole: Window,
    pub prices: Prices,
    /// The cheapest known matching under `prices`.
    pub matching: Vec<Sides>,
    /// Whether `whole` has been solved under `prices`, so that `matching` is a cheapest one.
    pub is_matched: bool,
    /// How long the first matching took.
    pub matching_seconds: f64,
    pub upper_bound: Length,
    /// Kept only if a certificate is wanted.
    #[cfg(feature = "tools")]
    pub evidence: Option<super::evidence::Evidence>,
}

impl<'a, I: Incumbent> ComponentSearch<'a, I> {
    /// Goes on from the first matching.
    pub fn new(
        open: &'a Grid<Sides>,
        used: &'a mut Grid<Sides>,
        first: FirstMatching,
        incumbent: &'a mut I,
    ) -> Self {
        ComponentSearch {
            open,
            used,
            incumbent,
            whole: first.whole,
            prices: Prices::default(),
            matching: first.sides,
            is_matched: first.is_finished,
            matching_seconds: first.seconds,
            upper_bound: first.upper_bound,
            #[cfg(feature = "tools")]
            evidence: None,
        }
    }

    /// Whether the budget is spent, or no route here can beat the incumbent.
    pub fn is_over(&self, budget: &Budget) -> bool {
        self.upper_bound <= self.incumbent.length() || budget.is_spent()
    }

    /// The length if no square lost anything.
    pub fn most(&self) -> Length {
        FULL * self.matching.len() as Length
    }

    /// Records that every route which beats the incumbent loses this much.
    pub fn prove_loss(&mut self, loss: Length) {
        self.upper_bound = self.upper_bound.min(self.whole.most_length(loss));
    }

    pub fn offer(&mut self, sides: &[Sides], budget: &mut Budget) {
        self.incumbent.offer(&self.whole.ports.squares, sides, budget);
    }
}
