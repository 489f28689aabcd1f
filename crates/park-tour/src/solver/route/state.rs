//! The state of the search, and the best route so far.
//!
//! Invariant: the best route is a copy, so the search is free to make the sides worse for a while.

use super::faces::{Faces, Labels};
use super::parity::{CameFrom, fix_parity};
use super::tour::tour;
use crate::graph::pieces::connected_pieces;
use crate::graph::sides::{FULL, Length, Sides, length_on, read, score_of, write};
use crate::search::incumbent::Incumbent;
use crate::solver::cost::{NANOS_PER_SCORED_SQUARE, NANOS_PER_TRACED_SQUARE};
use grid_core::{Budget, Grid, Pos};

/// The sides being worked on, and the best route that they have held.
pub struct SearchState<'a> {
    pub open: &'a Grid<Sides>,
    /// Even at every square of a component under search, but perhaps in several pieces.
    pub used: Grid<Sides>,
    /// Scratch space for fixing the parity.
    pub came_from: CameFrom,
    /// Scratch space for flipping faces, once that is needed.
    pub labels: Option<Grid<Labels>>,
    /// The best route's sides; meaningful on `best_piece` only.
    pub best: Grid<Sides>,
    pub best_piece: Vec<Pos>,
    /// The best route's length; 0 until there is one.
    pub length: Length,
    /// The free squares of the caller's park. A trial has none, and reports no progress.
    pub free_count: Option<usize>,
    /// The length of the caller's route, or 0 if the search began without one.
    pub start_length: Length,
    /// What is done with even sides: `join_pieces`, and after a warm start a crossover too.
    pub make_route: fn(&mut Self, &[Pos], f64, &mut Budget),
}

impl<'a> SearchState<'a> {
    /// Starts with every open side used.
    pub fn new(open: &'a Grid<Sides>, free_count: Option<usize>) -> Self {
        SearchState {
            open,
            used: open.clone(),
            came_from: Grid::filled(open.rows(), open.cols(), None),
            labels: None,
            best: Grid::filled(open.rows(), open.cols(), Sides::NONE),
            best_piece: Vec::new(),
            length: 0,
            free_count,
            start_length: 0,
            make_route: Self::join_pieces,
        }
    }

    /// The best route, if there is one.
    pub fn route(&self) -> Option<Vec<Pos>> {
        (self.length > 0).then(|| tour(&self.best, &self.best_piece))
    }

    /// The best route's sides on the sorted `squares`.
    pub fn best_sides(&self, squares: &[Pos]) -> Vec<Sides> {
        let mut visited = self.best_piece.iter().skip_while(|&&pos| pos < squares[0]).peekable();
        let sides = |pos: &Pos| {
            while visited.next_if(|&other| other < pos).is_some() {}
            visited.next_if_eq(&pos).map_or(Sides::NONE, |&pos| self.best[pos])
        };
        squares.iter().map(sides).collect()
    }

    pub fn holds_best(&self, squares: &[Pos]) -> bool {
        self.best_piece.first().is_some_and(|pos| squares.binary_search(pos).is_ok())
    }

    /// Makes every square of a component even. Returns false if the budget ran out first.
    pub fn make_even(&mut self, squares: &[Pos], budget: &mut Budget) -> bool {
        fix_parity(self.open, &mut self.used, &mut self.came_from, squares, budget)
    }

    /// Whether a route through these squares could beat the best.
    pub fn could_be_beaten_in(&self, squares: &[Pos]) -> bool {
        FULL * squares.len() as Length > self.length
    }

    /// Joins a component's pieces where that pays, and keeps the result if it is the best route yet.
    /// Stray pieces are left as they are if they add up to no more than `ignored_share` of the route.
    pub fn join_pieces(&mut self, squares: &[Pos], ignored_share: f64, budget: &mut Budget) {
        let (pieces, stray_share) = self.update_best(squares, budget);
        if stray_share > ignored_share && !budget.is_spent() {
            self.faces(squares, &pieces, budget).join(budget);
            self.update_best(squares, budget);
        }
    }

    pub fn faces<'b>(
        &'b mut self,
        squares: &'b [Pos],
        pieces: &[Vec<Pos>],
        budget: &mut Budget,
    ) -> Faces<'b> {
        budget.charge(NANOS_PER_TRACED_SQUARE * squares.len());
        let open = self.open;
        let labels =
            self.labels.get_or_insert_with(|| Grid::filled(open.rows(), open.cols(), Labels::NONE));
        Faces::new(open, &mut self.used, labels, squares, pieces)
    }

    /// Keeps a component's longest piece if it is the best route yet. Returns all the pieces, and the
    /// length of the others as a share of that one's.
    pub fn update_best(&mut self, squares: &[Pos], budget: &mut Budget) -> (Vec<Vec<Pos>>, f64) {
        budget.charge(NANOS_PER_SCORED_SQUARE * squares.len());
        let pieces = connected_pieces(&self.used, squares);
        let lengths: Vec<Length> =
            pieces.iter().map(|piece| length_on(&self.used, piece)).collect();
        let Some((&length, piece)) = lengths.iter().zip(&pieces).max_by_key(|(length, _)| **length)
        else {
            return (pieces, 0.0);
        };
        if length > self.length {
            piece.iter().for_each(|&pos| self.best[pos] = self.used[pos]);
            (self.best_piece, self.length) = (piece.clone(), length);
            report(budget, length, self.free_count, false);
        }
        (pieces, (lengths.iter().sum::<Length>() - length) as f64 / length as f64)
    }
}

impl Incumbent for SearchState<'_> {
    fn length(&self) -> Length {
        self.length
    }

    /// Takes the sides over, and makes a route of them.
    fn offer(&mut self, squares: &[Pos], sides: &[Sides], budget: &mut Budget) {
        let before = read(&self.used, squares);
        write(&mut self.used, squares, sides);
        if self.make_even(squares, budget) {
            (self.make_route)(self, squares, 0.0, budget);
        } else {
            write(&mut self.used, squares, &before);
        }
    }
}

/// Tells the caller of a route of this length.
pub fn report(budget: &Budget, length: Length, free_count: Option<usize>, optimal: bool) {
    if let Some(free_count) = free_count {
        budget.report((score_of(length, free_count) * 1e6).round() as i64, optimal);
    }
}
