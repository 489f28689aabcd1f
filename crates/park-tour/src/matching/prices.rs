//! The prices that bring the matching's bound down towards the best route: a Lagrangian relaxation.
//!
//! A matching counts separate pieces as if they were joined. A *cut* is a set of squares on which a
//! stray piece has been seen, with that piece as its *loop*. Given a price p, it adds
//!
//! ```text
//!   p × (2 − the used sides that leave the set),      where 0 ≤ 2p ≤ the length of the loop.
//! ```
//!
//! So a matching that strands the loop again pays 2p, and one that joins it up pays nothing.
//!
//! **Why every choice of prices gives a bound.** Take any route that does not fit inside a cut. It
//! crosses each cut that it enters at least twice, which adds 0 or less. Now go through the cuts that
//! it does not enter, largest first. If a cut overlaps a loop that was added before, that loop is no
//! smaller and not the same, so it crosses the cut twice. Otherwise add the cut's own loop, which costs 2p but gains at
//! least that. The result is a matching that costs no more than the route loses.
//!
//! Invariant: no two cuts have the same squares, and none can hold a route longer than the incumbent. Random prices are tested
//! against brute force.

use super::gadgets::{Discount, PortGraph};
use super::port::Port;
use crate::graph::sides::{Length, Sides};
use grid_core::Pos;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Cut {
    /// Per square of the cut, the sides of its loop.
    pub loop_sides: Vec<Sides>,
    pub price: Length,
}

impl Cut {
    /// At this price a matching gains nothing by stranding the loop.
    pub fn highest_price(&self) -> Length {
        self.loop_sides.iter().map(|sides| sides.length()).sum::<Length>() / 2
    }

    /// The ports of `window` that the loop uses, given the cut's `squares`.
    pub fn loop_ports(&self, squares: &[Pos], window: &PortGraph) -> Vec<Port> {
        let mut ports = Vec::new();
        for (&pos, sides) in squares.iter().zip(&self.loop_sides) {
            ports.extend(sides.iter().map(|dir| Port::new(window.index(pos), dir)));
        }
        ports
    }
}

#[derive(Clone, Default)]
pub struct Prices {
    /// The squares whose discount has been moved.
    pub discounts: BTreeMap<Pos, Discount>,
    /// By their sorted squares.
    pub cuts: BTreeMap<Vec<Pos>, Cut>,
}

impl Prices {
    /// The cuts that have a price.
    pub fn priced_cuts(&self) -> impl Iterator<Item = (&Vec<Pos>, &Cut)> {
        self.cuts.iter().filter(|(_, cut)| cut.price > 0)
    }
}
