//! Windows whose border sides are free, at prices from the duals of the whole matching.
//!
//! **Why the gains of such windows add up.** Let the whole matching have duals y for its ports and
//! z > 0 for its blossoms. The *slack* of an edge is its weight, less y at both ends, less z for each
//! blossom that it leaves. No slack is negative. If a matching leaves blossom B by k(B) edges, then
//!
//! ```text
//!   its weight  =  the cheapest weight  +  Σ slack  +  Σ z(B) × (k(B) − 1).
//! ```
//!
//! Take windows that share no edge, and give each the edges with an end in it. Its *excess* is
//!
//! ```text
//!   Σ slack  +  Σ z(B) × (the number of its own edges that leave B, rounded down to even).
//! ```
//!
//! Every k(B) is odd, so those even numbers sum to at most k(B) − 1. The excesses therefore sum to at
//! most what the matching weighs beyond the cheapest. If every route has some excess in each window,
//! then every route pays for them all.
//!
//! **The excess as a matching problem.** Up to a constant, it is the weight of the window's edges, less
//! y at each outer end, less z(B) wherever an odd number of them leave B. That parity is the parity of
//! the window's ports in B plus the outer ends in B. So the outer ends are fed into a tree of gadgets
//! that adds them up modulo 2, blossom by blossom, and z is a weight on an edge of that tree. Its size
//! is linear in the border. It is tested against brute force.

use super::gadgets::{Matched, PortEdges, PortGraph};
use super::port::Port;
use crate::graph::sides::{Length, Sides};
use grid_core::{Grid, Pos};
use perfect_matching::{Dual, Duals};
use std::collections::BTreeMap;

/// What every route that beats the incumbent costs in a window with a priced border.
#[derive(Clone)]
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub struct WindowCost {
    pub area: Vec<Pos>,
    pub doubled_cost: Length,
}

/// A port whose edge outwards is matched exactly if some outer ends are odd in number.
#[derive(Clone, Copy)]
struct Parity {
    port: Port,
    /// What that edge is to weigh, once it is connected.
    weight: Length,
}

/// What a window has in one blossom.
#[derive(Default)]
struct Members {
    own_ports: usize,
    outer_ends: Option<Parity>,
}

impl PortGraph {
    /// The window `squares` of `whole`. Its weights are doubled, as the duals are.
    pub fn with_priced_border(
        open: &Grid<Sides>,
        squares: Vec<Pos>,
        whole: &PortGraph,
        duals: &Duals,
    ) -> PortGraph {
        let mut ports = PortGraph::unfinished(open, squares, 2);
        let in_whole: Vec<usize> = ports.squares.iter().map(|&pos| whole.index(pos)).collect();
        let in_whole = |port: Port| Port::new(in_whole[port.square()], port.dir());
        // The key `None` stands for what lies in no blossom.
        let mut blossoms: BTreeMap<Option<u32>, Members> =
            BTreeMap::from([(None, Members::default())]);
        for port in ports.all() {
            blossoms.entry(duals.vertices[in_whole(port)].parent).or_default().own_ports += 1;
        }
        for port in ports.border.clone() {
            let outer_end = duals.vertices[whole.edges[in_whole(port)].across];
            let weight = ports.plain_side_weight(port) - outer_end.doubled;
            let members = blossoms.entry(outer_end.parent).or_default();
            ports.add_to(&mut members.outer_ends, Parity { port, weight });
        }
        loop {
            // A blossom comes after those round it, so this takes the inner ones first.
            let (blossom, members) = blossoms.pop_last().expect("`None` comes last");
            let Some(blossom) = blossom else { return ports.close_tree(members.outer_ends) };
            let Dual { doubled, parent, .. } = duals.blossoms[blossom as usize];
            let outer = blossoms.entry(parent).or_default();
            outer.own_ports += members.own_ports;
            if let Some(mut parity) = members.outer_ends {
                parity.weight += if members.own_ports % 2 == 0 { -doubled } else { doubled };
                ports.add_to(&mut outer.outer_ends, parity);
            }
        }
    }

    /// Whole rows of a component, whose sides to the other rows are free and cost nothing. The
    /// losses in such strips add up, as they share no square.
    pub fn with_free_border(open: &Grid<Sides>, squares: Vec<Pos>) -> PortGraph {
        let mut ports = PortGraph::unfinished(open, squares, 1);
        let mut all = None;
        for port in ports.border.clone() {
            debug_assert_eq!(ports.plain_side_weight(port), 0);
            ports.add_to(&mut all, Parity { port, weight: 0 });
        }
        ports.close_tree(all)
    }

    /// Adds a parity to a sum, by a gadget of four ports. An even number of them are matched outwards.
    fn add_to(&mut self, sum: &mut Option<Parity>, term: Parity) {
        let Some(earlier) = sum.replace(term) else { return };
        let [first, second, total, _] = Port::all_of(self.edges.len() / 4);
        self.edges.extend([PortEdges::UNCONNECTED; 4]);
        self.connect(earlier.port, first, earlier.weight);
        self.connect(term.port, second, term.weight);
        *sum = Some(Parity { port: total, weight: 0 });
    }

    /// The sum of all outer ends has only one possible parity: that of the ports without a partner.
    fn close_tree(mut self, root: Option<Parity>) -> PortGraph {
        if let Some(Parity { port, .. }) = root {
            debug_assert!(port.square() >= self.squares.len(), "a component has no bridge");
            let unpartnered = self.edges.iter().filter(|edges| edges.must_be == Matched::Outwards);
            if unpartnered.count() % 2 == 1 {
                self.edges[port].must_be = Matched::Outwards;
            }
        }
        self.weigh();
        self
    }
}
