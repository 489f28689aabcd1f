//! A window of the park as a minimum-weight perfect matching problem, by a gadget for each square.
//!
//! Each square has four ports. A port is matched *outwards*, across its side, or *inwards*, to
//! another port of its square. Outwards means "used" for a vertical side, but "unused" for a
//! horizontal one. The ports that are matched inwards pair up, so the used sides are even too.
//!
//! A square's *loss* is its length short of two turns. An unused horizontal side weighs 129 for each of its two
//! squares, and an edge inside a square weighs the rest of the loss of its state.
//!
//! | Used sides | Shape | Matched inwards | Loss | Unused horizontal sides | Inner edges |
//! |---|---|---|---:|---:|---:|
//! | all | two turns | left–right | 0 | 0 | 0 |
//! | up, down | straight | none | 258 | 258 | 0 |
//! | up, right | turn | down–right | 355 | 129 | 226 |
//! | up, left | turn | down–left | 355 | 129 | 226 |
//! | down, right | turn | up–right | 355 | 129 | 226 |
//! | down, left | turn | up–left | 355 | 129 | 226 |
//! | none | empty | up–down | 710 | 258 | 452 |
//! | left, right | straight | all | 258 | 0 | 452 + 0, or 226 + 226 |
//!
//! That prices seven of the eight states. The horizontal straight has all four ports inwards, so it
//! is charged two opposite edges together, which weigh 194 more than it loses. A *discount* takes
//! those 194 off one pair of opposite edges, and thereby undercharges their own two states.
//!
//! Invariant: whatever the discounts, no state weighs more than it loses. So the cheapest matching
//! bounds the loss of every route. A square with a fixed side undercharges nothing. The gadget is our
//! own, and is tested against all even sets of tiny parks.

use super::port::Port;
use crate::graph::pieces::for_each_neighbour_pair;
use crate::graph::sides::{FULL, Length, STRAIGHT, Sides, TURN};
use grid_core::{Dir, Grid, Pos};
use perfect_matching::SignedGraph;

/// What the discounts of two complementary states must add up to.
pub const UNDERCHARGE: Length = 2 * (STRAIGHT - TURN);
/// What a square pays for each unused horizontal side.
pub const HALF_SIDE: Length = (FULL - STRAIGHT) / 2;
/// The weight of an edge that is not there.
const ABSENT: i16 = i16::MAX;

/// Which states a square undercharges: `state` by `amount`, and its complement by the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Discount {
    /// Any even set of sides but a straight.
    pub state: Sides,
    pub amount: i16,
}

impl Discount {
    /// All on one state.
    const fn on(state: Sides) -> Discount {
        Discount { state, amount: UNDERCHARGE as i16 }
    }

    /// By how much `state` is undercharged.
    #[inline]
    pub fn of(self, state: Sides) -> Length {
        match state ^ self.state {
            Sides::NONE => self.amount.into(),
            Sides::ALL => UNDERCHARGE - Length::from(self.amount),
            _ => 0,
        }
    }
}

/// How a port may be matched.
#[derive(Clone, Copy, PartialEq)]
pub enum Matched {
    EitherWay,
    Inwards,
    Outwards,
}

/// A vertex of the graph.
#[derive(Clone, Copy)]
pub struct PortEdges {
    pub must_be: Matched,
    /// The partner outwards, and the weight of the edge to it.
    pub across: Port,
    pub side_weight: i32,
    /// The weights of the edges to each `sibling`.
    pub inner_weights: [i16; 3],
}

impl PortEdges {
    /// A port with no partner outwards, and no weights.
    pub const UNCONNECTED: PortEdges = PortEdges {
        must_be: Matched::Inwards,
        across: Port(0),
        side_weight: 0,
        inner_weights: [0; 3],
    };
}

pub struct PortGraph {
    /// In row-major order.
    pub squares: Vec<Pos>,
    /// Per port. A free border adds gadgets of four ports after those of the squares.
    pub edges: Vec<PortEdges>,
    /// The open sides that lead out of the window.
    pub border: Vec<Port>,
    /// Per square, its discount while no side is fixed.
    pub discounts: Vec<Discount>,
    /// What must be added to the weight of a matching to give its loss.
    pub offset: Length,
    /// Weights are this many times their length.
    pub scale: Length,
}

impl PortGraph {
    /// The window `squares`, with the sides on its border fixed as they are in `used`.
    pub fn closed(open: &Grid<Sides>, used: &Grid<Sides>, squares: Vec<Pos>) -> PortGraph {
        let mut ports = PortGraph::unfinished(open, squares, 1);
        for &port in &ports.border {
            let is_used = used[ports.squares[port.square()]].has(port.dir());
            ports.edges[port].must_be = matched(port, is_used);
        }
        ports.weigh();
        ports
    }

    /// Connects neighbouring squares, and fixes every other side as unused.
    pub fn unfinished(open: &Grid<Sides>, squares: Vec<Pos>, scale: Length) -> PortGraph {
        let unused = |port| PortEdges { must_be: matched(port, false), ..PortEdges::UNCONNECTED };
        let mut ports = PortGraph {
            squares: Vec::new(),
            edges: (0..4 * squares.len() as u32).map(Port).map(unused).collect(),
            border: Vec::new(),
            discounts: vec![Discount::on(Sides::NONE); squares.len()],
            offset: 0,
            scale,
        };
        for_each_neighbour_pair(&squares, |earlier, later, dir| {
            if open[squares[earlier]].has(dir) {
                let near = Port::new(earlier, dir);
                ports.connect(
                    near,
                    Port::new(later, dir.opposite()),
                    ports.plain_side_weight(near),
                );
            }
        });
        for (square, &pos) in squares.iter().enumerate() {
            let sides = open[pos].iter().map(|dir| Port::new(square, dir));
            ports
                .border
                .extend(sides.filter(|&side| ports.edges[side].must_be != Matched::EitherWay));
        }
        PortGraph { squares, ..ports }
    }

    /// The weight of the edge across a side, before any price.
    pub fn plain_side_weight(&self, port: Port) -> Length {
        if port.is_vertical() { 0 } else { 2 * HALF_SIDE * self.scale }
    }

    pub fn connect(&mut self, a: Port, b: Port, weight: Length) {
        for (near, far) in [(a, b), (b, a)] {
            let edges = &mut self.edges[near];
            (edges.across, edges.side_weight) = (far, weight as i32);
            edges.must_be = Matched::EitherWay;
        }
    }

    /// Sets the weights inside the squares. Ports that must be matched outwards but have no partner
    /// are paired with each other. They are even in number if any matching exists.
    pub fn weigh(&mut self) {
        let mut waiting = None;
        for port in self.all() {
            if self.edges[port].must_be == Matched::Outwards {
                self.offset += self.plain_side_weight(port) / 2;
                match waiting.take() {
                    None => waiting = Some(port),
                    Some(other) => {
                        self.edges[port].across = other;
                        self.edges[other].across = port;
                    }
                }
            }
        }
        debug_assert_eq!(waiting, None);
        (0..self.edges.len() / 4).for_each(|square| self.reweigh(square));
    }

    pub fn all(&self) -> impl Iterator<Item = Port> + use<> {
        (0..self.edges.len() as u32).map(Port)
    }

    /// The index of a square of the window.
    pub fn index(&self, pos: Pos) -> usize {
        self.squares.partition_point(|&other| other < pos)
    }

    /// The square beyond an open side, unless that is on the border.
    #[inline]
    pub fn neighbour(&self, port: Port) -> Option<usize> {
        let square = self.edges[port].across.square();
        let beyond = self.squares[port.square()].step(port.dir());
        (self.squares.get(square) == Some(&beyond)).then_some(square)
    }

    /// Whether a side is fixed as used or as unused.
    #[inline]
    pub fn fixed_as(&self, port: Port) -> Option<bool> {
        let must_be = self.edges[port].must_be;
        (must_be != Matched::EitherWay).then(|| must_be == matched(port, true))
    }

    /// Fixes a side that was free, or frees it again. Its square must then be reweighed, and the
    /// square beyond may be.
    pub fn fix(&mut self, port: Port, as_used: Option<bool>) {
        let must_be = as_used.map_or(Matched::EitherWay, |is_used| matched(port, is_used));
        for end in [port, self.edges[port].across] {
            self.edges[end].must_be = must_be;
        }
    }

    /// Makes using an open side cheaper by `price`.
    pub fn add_side_price(&mut self, port: Port, price: Length) {
        let mut change = -price * self.scale;
        // A horizontal edge stands for the unused side, so that is made dearer instead.
        if !port.is_vertical() {
            self.offset += change;
            change = -change;
        }
        for end in [port, self.edges[port].across] {
            self.edges[end].side_weight += change as i32;
        }
    }

    /// Whether `state` agrees with the fixed sides of `square`.
    #[inline]
    pub fn allows(&self, square: usize, state: Sides) -> bool {
        Dir::ALL.iter().all(|&dir| self.fixed_as(Port::new(square, dir)) != Some(!state.has(dir)))
    }

    /// The discount in force. If a side is fixed, it goes to a turn that is thereby ruled out.
    #[inline]
    pub fn discount(&self, square: usize) -> Discount {
        const UP_AND_RIGHT: Sides = Sides(0b0011);
        let turns = [UP_AND_RIGHT, UP_AND_RIGHT ^ Sides::ALL];
        let ruled_out = turns.into_iter().find(|&turn| !self.allows(square, turn));
        ruled_out.map_or(self.discounts[square], Discount::on)
    }

    /// What the edges inside a square weigh in `state`.
    #[inline]
    fn inner_weight(&self, discount: Discount, state: Sides) -> Length {
        let unused_horizontal = (!state.0 & Sides::HORIZONTAL.0).count_ones() as Length;
        (FULL - state.length() - HALF_SIDE * unused_horizontal - discount.of(state)) * self.scale
    }

    /// Sets the edges inside a square or a gadget, after a change to its discount or its fixed sides.
    pub fn reweigh(&mut self, square: usize) {
        let discount = (square < self.squares.len()).then(|| self.discount(square));
        let ports = Port::all_of(square);
        // The six edges, each by the direction of one end and the place of the other.
        for (dir, place) in [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 0)] {
            let ends = [ports[dir], ports[dir].sibling(place)];
            // The state in which just these two ports are matched inwards.
            let state = Sides(1 << dir | 1 << ends[1].dir() as u8) ^ Sides::VERTICAL;
            let weight = if ends.iter().any(|&end| self.edges[end].must_be == Matched::Outwards) {
                ABSENT
            } else {
                discount.map_or(0, |discount| self.inner_weight(discount, state) as i16)
            };
            ends.iter().for_each(|&end| self.edges[end].inner_weights[place] = weight);
        }
    }

    /// Twice the share of a matching's weight that falls on `square` in `state`: its inner edges,
    /// and half of each edge outwards.
    pub fn doubled_weight(&self, square: usize, state: Sides) -> Length {
        let outwards = (state ^ Sides::HORIZONTAL).iter();
        let sides: i32 = outwards.map(|dir| self.edges[Port::new(square, dir)].side_weight).sum();
        2 * self.inner_weight(self.discount(square), state) + Length::from(sides)
    }

    /// Per square, the sides that a matching uses. An unmatched port counts as its side fixed, or
    /// else as matched inwards.
    pub fn used_sides(&self, mates: Vec<Option<u32>>) -> Vec<Sides> {
        let is_used = |port: Port| {
            let is_outwards = mates[port] == Some(self.edges[port].across.0);
            self.fixed_as(port).unwrap_or(is_outwards == port.is_vertical())
        };
        let sides = |square| Sides::from_fn(|dir| is_used(Port::new(square, dir)));
        (0..self.squares.len()).map(sides).collect()
    }
}

/// How a port is matched if its side is used or not.
#[inline]
fn matched(port: Port, is_used: bool) -> Matched {
    if is_used == port.is_vertical() { Matched::Outwards } else { Matched::Inwards }
}

impl SignedGraph for PortGraph {
    fn vertex_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
        let edges = &self.edges[Port(vertex)];
        // The edge outwards and then the three inwards. One range makes a tighter loop than a chain.
        (0..4).filter_map(move |edge: usize| match edge.checked_sub(1) {
            None => (edges.must_be != Matched::Inwards)
                .then_some((edges.across.0, edges.side_weight.into())),
            Some(place) => {
                let weight = edges.inner_weights[place];
                (weight != ABSENT).then_some((Port(vertex).sibling(place).0, weight.into()))
            }
        })
    }
}
