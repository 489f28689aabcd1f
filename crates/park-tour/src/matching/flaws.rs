//! Where a matching costs less than the route that it gives loses.
//!
//! Those places are its *flaws*. A cheapest matching without any is an optimal route. Everything
//! here takes time nearly linear in the window.

use super::{port::Port, window::Window};
use crate::graph::sides::{FULL, Length, Sides};
use grid_core::{Dir, DisjointSets, Pos};

/// The sorted squares of a flaw.
pub type Flaw = Vec<Pos>;

#[derive(Default)]
pub struct Flaws {
    /// Pieces apart from the route, unless a cut makes the matching pay for their whole length.
    pub strays: Vec<Flaw>,
    /// Priced cuts that are neither crossed exactly twice nor paid for in that way.
    pub cuts: Vec<Flaw>,
    /// Single squares in a state that they undercharge.
    pub squares: Vec<Flaw>,
    /// What the route loses in the window, once every other piece is dropped.
    pub loss: Length,
}

impl Flaws {
    /// All of them, in row-major order.
    pub fn all(&self) -> Vec<Flaw> {
        let mut all = [&self.strays[..], &self.cuts, &self.squares].concat();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Forgets all the others, so that a split is made on this one.
    pub fn keep_only(&mut self, flaw: &Flaw) {
        for kind in [&mut self.strays, &mut self.cuts, &mut self.squares] {
            kind.retain(|other| other == flaw);
        }
    }
}

#[inline]
pub fn is_used(sides: &[Sides], side: Port) -> bool {
    sides[side.square()].has(side.dir())
}

impl Window {
    /// The flaws of a choice of sides. Pieces that cross the border all count as the route.
    pub fn flaws(&self, sides: &[Sides]) -> Flaws {
        let length =
            |piece: &Vec<usize>| piece.iter().map(|&at| sides[at].length()).sum::<Length>();
        let mut pieces = self.pieces(sides);
        let longest = || (0..pieces.len()).max_by_key(|&piece| length(&pieces[piece])).unwrap_or(0);
        let route = pieces.swap_remove(if self.ports.border.is_empty() { longest() } else { 0 });
        let mut flaws =
            Flaws { loss: FULL * sides.len() as Length - length(&route), ..Flaws::default() };

        let mut paid_for = Vec::new();
        for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
            let squares = self.positions(piece);
            let paid = self.prices.cuts.get(&squares).map_or(0, |cut| 2 * cut.price);
            if paid == length(piece) { &mut paid_for } else { &mut flaws.strays }.push(squares);
        }
        paid_for.sort_unstable();
        for (squares, _) in self.prices.priced_cuts() {
            if self.crossings(squares, sides) != 2 && paid_for.binary_search(squares).is_err() {
                flaws.cuts.push(squares.clone());
            }
        }
        for (square, &state) in sides.iter().enumerate() {
            let Window { ports, .. } = self;
            if ports.discounts[square].of(state) > 0 && ports.discount(square).of(state) > 0 {
                flaws.squares.push(vec![ports.squares[square]]);
            }
        }
        flaws
    }

    /// How many used sides leave the sorted `squares`.
    pub fn crossings(&self, squares: &[Pos], sides: &[Sides]) -> Length {
        self.exits(squares).into_iter().filter(|&side| is_used(sides, side)).count() as Length
    }

    /// Takes over from `matched` each connected difference that lowers the cost of `sides`, or that
    /// fixed sides or the border call for. Returns the squares of each.
    ///
    /// If `matched` is a cheapest matching, `sides` then is one too. There are very many of them, and
    /// taking over ties as well would bring new flaws all over the window.
    pub fn adopt_cheaper(&self, sides: &mut [Sides], matched: &[Sides]) -> Vec<Vec<Pos>> {
        let differences: Vec<Sides> = sides.iter().zip(matched).map(|(&a, &b)| a ^ b).collect();
        let mut adopted = Vec::new();
        for (piece, squares) in self.pieces(&differences).iter().enumerate() {
            let weight = |sides: &[Sides]| -> Length {
                squares.iter().map(|&at| self.ports.doubled_weight(at, sides[at])).sum()
            };
            let is_forced =
                piece == 0 || squares.iter().any(|&at| !self.ports.allows(at, sides[at]));
            if is_forced || weight(matched) < weight(sides) {
                squares.iter().for_each(|&at| sides[at] = matched[at]);
                adopted.push(self.positions(squares));
            }
        }
        adopted
    }

    /// The squares of each connected piece. The first has all that cross the border, or is empty.
    fn pieces(&self, sides: &[Sides]) -> Vec<Vec<usize>> {
        // Member 0 is the outside, and the squares come after it.
        let mut sets = DisjointSets::new(1 + sides.len());
        for (square, state) in sides.iter().enumerate() {
            for dir in [Dir::Up, Dir::Left].into_iter().filter(|&dir| state.has(dir)) {
                let neighbour = self.ports.neighbour(Port::new(square, dir));
                sets.join(1 + square, neighbour.map_or(0, |at| 1 + at));
            }
        }
        for &side in self.ports.border.iter().filter(|&&side| is_used(sides, side)) {
            sets.join(0, 1 + side.square());
        }
        let mut pieces = vec![Vec::new()];
        let mut places = vec![0; 1 + sides.len()];
        for square in (0..sides.len()).filter(|&square| sides[square] != Sides::NONE) {
            let first = sets.find(1 + square);
            if first == 1 + square {
                places[first] = pieces.len();
                pieces.push(Vec::new());
            }
            pieces[places[first]].push(square);
        }
        pieces
    }

    fn positions(&self, squares: &[usize]) -> Vec<Pos> {
        squares.iter().map(|&square| self.ports.squares[square]).collect()
    }
}
