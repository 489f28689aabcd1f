//! The best route so far, as the search in a component sees it.

use crate::graph::pieces::connected_pieces;
use crate::graph::sides::{Length, Sides, length_on, write};
use grid_core::{Budget, Grid, Pos};

pub trait Incumbent {
    /// The length of the best route so far, in any component.
    fn length(&self) -> Length;

    /// Takes sides for a component's squares, from which it may get a better route.
    fn offer(&mut self, squares: &[Pos], sides: &[Sides], budget: &mut Budget);
}

/// An incumbent that repairs nothing: the longest piece of any even sides that were offered.
pub struct LongestPiece<'a> {
    pub length: Length,
    /// Scratch space of the park's size.
    pub used: Grid<Sides>,
    /// Is told at each offer what share of the budget is used.
    pub on_progress: &'a dyn Fn(f64),
}

impl Incumbent for LongestPiece<'_> {
    fn length(&self) -> Length {
        self.length
    }

    fn offer(&mut self, squares: &[Pos], sides: &[Sides], budget: &mut Budget) {
        (self.on_progress)(budget.used());
        if !sides.iter().any(|sides| sides.is_odd()) {
            write(&mut self.used, squares, sides);
            for piece in connected_pieces(&self.used, squares) {
                self.length = self.length.max(length_on(&self.used, &piece));
            }
        }
    }
}
