//! The optimum of a tiny rink, by depth-first branch and bound over all orders.
//!
//! Invariant: probabilities are added in the scorer's order, so each order's earnings equal the
//! scorer's to the last bit, and no rounding can hide a better one. The time is factorial in the cells.
//! It is tested against brute force.

use crate::rules::points;
use crate::{Input, Output};
use grid_core::{Dir, Pos};

/// A rink with no more free cells is searched. Each one more takes about ten times as long.
pub const MAX_CELLS: usize = 9;
/// A branch is cut only if it falls short by more than any rounding error.
const ROUNDING_MARGIN: f64 = 1e-9;

/// A game in progress. Cells are numbered by their place among the free cells at the start.
#[derive(Clone, Copy)]
struct Position {
    is_free: [bool; MAX_CELLS],
    probability: [f64; MAX_CELLS],
    alive: f64,
    earnings: f64,
}

struct Enumeration {
    /// Per cell and direction, the next cell if that was free at the start.
    neighbours: Vec<[Option<usize>; 4]>,
    order: Vec<usize>,
    best_order: Vec<usize>,
    best_earnings: f64,
}

/// The best answer and its score, if the rink is tiny.
pub fn optimum(input: &Input) -> Option<(Output, i64)> {
    if input.free_count() > MAX_CELLS {
        return None;
    }
    let cells: Vec<Pos> = input.free_cells().collect();
    let neighbours = |pos: &Pos| Dir::ALL.map(|dir| cells.binary_search(&pos.step(dir)).ok());
    let mut enumeration = Enumeration {
        neighbours: cells.iter().map(neighbours).collect(),
        order: Vec::new(),
        best_order: Vec::new(),
        best_earnings: f64::MIN,
    };
    enumeration.explore(Position {
        is_free: std::array::from_fn(|cell| cell < cells.len()),
        probability: [1.0 / cells.len() as f64; MAX_CELLS],
        alive: 1.0,
        earnings: 0.0,
    });
    let score = points(enumeration.best_earnings, cells.len());
    let order: Vec<Pos> = enumeration.best_order.iter().map(|&cell| cells[cell]).collect();
    Some((Output::from(order), score))
}

impl Enumeration {
    /// Tries every way to go on from `position`, which `order` has led to.
    fn explore(&mut self, position: Position) {
        let turns_left = self.neighbours.len() - self.order.len();
        if turns_left == 0 {
            if position.earnings > self.best_earnings {
                (self.best_order, self.best_earnings) = (self.order.clone(), position.earnings);
            }
            return;
        }
        let probability = self.after_slide(&position);
        for rock in (0..MAX_CELLS).filter(|&cell| position.is_free[cell]) {
            let alive = position.alive - probability[rock];
            // At best, nothing more is crushed until the last turn, which earns nothing.
            let upper_bound = position.earnings + alive * (turns_left - 1) as f64;
            if upper_bound + ROUNDING_MARGIN < self.best_earnings {
                continue;
            }
            let mut next =
                Position { probability, alive, earnings: position.earnings + alive, ..position };
            next.is_free[rock] = false;
            self.order.push(rock);
            self.explore(next);
            self.order.pop();
        }
    }

    fn after_slide(&self, position: &Position) -> [f64; MAX_CELLS] {
        let mut probability = [0.0; MAX_CELLS];
        for cell in (0..MAX_CELLS).filter(|&cell| position.is_free[cell]) {
            for dir in Dir::ALL {
                let mut stop = cell;
                while let Some(next) =
                    self.neighbours[stop][dir as usize].filter(|&next| position.is_free[next])
                {
                    stop = next;
                }
                probability[stop] += position.probability[cell] * 0.25;
            }
        }
        probability
    }
}
