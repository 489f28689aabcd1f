//! The priced matching problem on some squares, which is solved again as prices and sides change.
//!
//! A window is *closed* if the sides on its border are fixed. A whole component is a window without
//! a border. A matching's *cost* is what it loses, less its discounts, plus what its cuts add.
//!
//! Invariant: a window holds whole every cut that it prices, with the squares round it. After a few
//! changes the matching is repaired, and after many it is found afresh, which is then quicker.

use super::gadgets::{Discount, PortGraph};
use super::port::Port;
use super::prices::{Cut, Prices};
use crate::graph::pieces::for_each_neighbour_pair;
use crate::graph::sides::{FULL, Length, Sides};
use grid_core::{Budget, Pos};
use perfect_matching::{Duals, Matcher, Outcome};

/// On the effort clock, for one step of the matcher.
const NANOS_PER_STEP: usize = 75;
/// For building a window, or for reading its matching and finding the flaws.
pub const NANOS_PER_SQUARE: usize = 75;
/// A matching is repaired if no more ports than this have changed.
const REPAIRABLE_PORTS: usize = 200;
/// One more may change for so many squares of the window.
const SQUARES_PER_REPAIRABLE_PORT: usize = 20;
/// More than any matching costs.
pub const INFINITE: Length = 1 << 50;

pub struct Window {
    pub ports: PortGraph,
    pub prices: Prices,
    /// `None` until the first solve.
    matcher: Option<Matcher>,
    /// The ports whose edges have changed since the latest solve.
    changed: Vec<Port>,
    /// From the latest solve: no matching costs less.
    pub lower_bound: Length,
}

impl Window {
    pub fn new(ports: PortGraph, budget: &mut Budget) -> Window {
        budget.charge(NANOS_PER_SQUARE * ports.squares.len());
        Window {
            ports,
            prices: Prices::default(),
            matcher: None,
            changed: Vec::new(),
            lower_bound: 0,
        }
    }

    /// A window on some of the squares of `whole`, with the same sides fixed.
    pub fn part_of(
        whole: &PortGraph,
        prices: &Prices,
        ports: PortGraph,
        budget: &mut Budget,
    ) -> Window {
        let mut part = Window::new(ports, budget);
        part.set_prices(prices);
        for square in 0..part.ports.squares.len() {
            let in_whole = Port::all_of(whole.index(part.ports.squares[square]));
            for (side, same) in Port::all_of(square).into_iter().zip(in_whole) {
                if part.ports.fixed_as(side).is_none() && whole.fixed_as(same).is_some() {
                    part.fix(side, whole.fixed_as(same));
                }
            }
        }
        part
    }

    /// Takes over those of `prices` that lie in the window.
    pub fn set_prices(&mut self, prices: &Prices) {
        let squares = &self.ports.squares;
        let (first, last) = (squares[0], squares[squares.len() - 1]);
        for (&pos, &discount) in prices.discounts.range(first..=last) {
            if self.contains(pos) {
                self.set_discount(pos, discount);
            }
        }
        for (squares, cut) in prices.cuts.range(vec![first]..vec![last]) {
            if squares.iter().all(|&pos| self.contains(pos)) && !self.borders_on(squares) {
                let own = self.prices.cuts.entry(squares.clone());
                let own = own.or_insert(Cut { price: 0, ..cut.clone() });
                own.loop_sides.clone_from(&cut.loop_sides);
                self.set_cut_price(squares, cut.price);
            }
        }
    }

    fn contains(&self, pos: Pos) -> bool {
        self.ports.squares.binary_search(&pos).is_ok()
    }

    /// Whether one of these squares of the window has a side on its border.
    pub fn borders_on(&self, squares: &[Pos]) -> bool {
        self.sides_of(squares).iter().any(|side| self.ports.border.binary_search(side).is_ok())
    }

    pub fn set_discount(&mut self, pos: Pos, discount: Discount) {
        self.prices.discounts.insert(pos, discount);
        let square = self.ports.index(pos);
        if std::mem::replace(&mut self.ports.discounts[square], discount) != discount {
            self.reweigh(square);
        }
    }

    /// Changes the price of a cut that the window has.
    pub fn set_cut_price(&mut self, squares: &[Pos], price: Length) {
        let cut = self.prices.cuts.get_mut(squares).expect("a cut of the window");
        debug_assert!((0..=cut.highest_price()).contains(&price));
        let rise = price - std::mem::replace(&mut cut.price, price);
        if rise != 0 {
            self.ports.offset += 2 * rise * self.ports.scale;
            for side in self.exits(squares) {
                self.ports.add_side_price(side, rise);
                self.changed.push(side);
            }
        }
    }

    /// Follows a change to a square's discount or fixed sides.
    pub fn reweigh(&mut self, square: usize) {
        self.ports.reweigh(square);
        self.changed.extend(Port::all_of(square));
    }

    /// Fixes a side as used or unused, or frees it.
    pub fn fix(&mut self, side: Port, as_used: Option<bool>) {
        self.ports.fix(side, as_used);
        self.reweigh(side.square());
        self.reweigh(self.ports.edges[side].across.square());
    }

    /// All four ports of each of these squares.
    pub fn sides_of(&self, squares: &[Pos]) -> Vec<Port> {
        let (mut sides, mut square) = (Vec::with_capacity(4 * squares.len()), 0);
        for &pos in squares {
            // In a large piece, most squares follow the one before, and need no search.
            let follows = self.ports.squares.get(square + 1) == Some(&pos);
            square = if follows { square + 1 } else { self.ports.index(pos) };
            sides.extend(Port::all_of(square));
        }
        sides
    }

    /// The open sides that lead out of the sorted `squares`.
    pub fn exits(&self, squares: &[Pos]) -> Vec<Port> {
        let mut is_inner = vec![false; 4 * squares.len()];
        for_each_neighbour_pair(squares, |earlier, later, dir| {
            is_inner[Port::new(earlier, dir)] = true;
            is_inner[Port::new(later, dir.opposite())] = true;
        });
        let is_open = |side| {
            self.ports.neighbour(side).is_some() || self.ports.border.binary_search(&side).is_ok()
        };
        let sides = self.sides_of(squares).into_iter().zip(is_inner);
        sides.filter_map(|(side, is_inner)| (!is_inner && is_open(side)).then_some(side)).collect()
    }

    /// Finds the cheapest matching, and returns true, unless it costs `cutoff` or more or the budget
    /// runs out. Either way it sets `lower_bound`.
    pub fn solve(&mut self, cutoff: Length, budget: &mut Budget) -> bool {
        let Window { ports, changed, .. } = self;
        // A change opens every blossom round its port, so after many, little is left to keep.
        if changed.len() > REPAIRABLE_PORTS + ports.squares.len() / SQUARES_PER_REPAIRABLE_PORT {
            self.matcher = None;
        }
        if let Some(matcher) = &mut self.matcher {
            changed.iter().for_each(|&port| matcher.update(ports, port.0));
        }
        changed.clear();
        let matcher = self.matcher.get_or_insert_with(|| Matcher::new(ports));
        let outcome = matcher.solve(ports, |status| {
            budget.charge(NANOS_PER_STEP * status.steps);
            status.lower_bound + ports.offset < cutoff && !budget.is_spent()
        });
        self.lower_bound = match outcome {
            Outcome::Impossible => INFINITE,
            _ => matcher.lower_bound() + ports.offset,
        };
        outcome == Outcome::Perfect && self.lower_bound < cutoff
    }

    /// The longest that a route in this window can be, if it loses so much.
    pub fn most_length(&self, loss: Length) -> Length {
        // A route has an even number of turns, so its length is even.
        (FULL * self.ports.squares.len() as Length - loss) & !1
    }

    /// The dual solution of the latest solve.
    pub fn duals(&self) -> Duals {
        self.matcher.as_ref().expect("a solve came first").duals()
    }

    /// The sides of the latest matching. They are even everywhere only if that was finished.
    pub fn matched_sides(&self, budget: &mut Budget) -> Vec<Sides> {
        budget.charge(NANOS_PER_SQUARE * self.ports.squares.len());
        self.ports.used_sides(self.matcher.as_ref().expect("a solve came first").mates())
    }
}
