//! Windows: sets of squares whose terms take their minimum together.
//!
//! **A window is one part.** In the bound of `graph`, let the ports of a window's squares form a single part,
//! together with the far ends of those of its sides that lead out of it and are out. Windows share no side, so
//! every port is still in exactly one part, and the bound holds as before. A window's term is then
//!
//! ```text
//!   the losses of its squares  +  the tolls in its part  −  the y of the far ends in its part
//!                              −  the z of each set that has an odd number of ports in its part.
//! ```
//!
//! **That term is the cost of a state of a smaller graph.** Only its last line is not a loss or a toll. For
//! each set it depends on whether the set's far ends that are out are odd in number. A node with one port
//! fixed as in has its third port out exactly when one of its first two is. So such nodes can add up far ends
//! modulo 2, set by set from the inside, and each z becomes a toll on the port that carries a set's sum.
//!
//! **Cases.** The certificate splits the routes that are longer than the claim into cases, by what they do in
//! the window. Each case fixes some sides, and ends in a *leaf* with its own duals for the smaller graph. A
//! route lies in some leaf of every window, so the window's term is at least the lowest bound of its leaves.
//!
//! The proof in `cuts` adds loops to a route, and the result must still agree with the route's leaves. A side
//! that is fixed as used stays used. But a leaf leaves out each cut whose loop has a side that is fixed as
//! unused, and it may leave out any other. That affects no other term, because a window's cuts lie within it
//! and no other cut overlaps it.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | Windows share no square and no side | "two windows share a side" |
//! | A window's cuts lie within it | `cuts::read`, which is given only the window's graph |
//! | No other cut overlaps it | "a window overlaps a cut" |
//! | The cases cover every route | `least_cost`, which makes both cases of a split itself |
//! | A case without text has no route | `assume`, which finds a contradiction or an island that is too small |
//! | An island is walled in | "an island is open to the outside of its window" |
//! | A leaf allows the loop of each cut that it keeps | `least_in_leaf`, which ignores the flag otherwise |

use super::cuts::{self, Cut};
use super::duals::Duals;
use super::graph::{Graph, IMPOSSIBLE, is_out, ports_of};
use crate::board::flood;
use crate::reader::{Reader, Result};
use std::collections::BTreeMap;

/// Visiting a set, or a square of a cut, counts as this many steps.
const STEPS_PER_VISIT: usize = 8;

pub struct Window {
    graph: Graph,
    cuts: Vec<Cut>,
    /// The ports that the present case has fixed, in order.
    trail: Vec<usize>,
}

/// What a case says of a route, beyond what the case round it says.
///
/// An *island* is walled in by unused sides, and is named by one of its squares. A route is connected, so it
/// either stays on the island or avoids it.
enum Case {
    Any,
    Side { port: usize, is_used: bool },
    Island { square: usize, stays: bool },
}

/// What the window's part has of one set.
#[derive(Default)]
struct Members {
    has_odd_own_ports: bool,
    /// A port without a partner that is out exactly if an odd number of the set's far ends are.
    far_ends: Option<usize>,
}

impl Window {
    /// The window on the squares `own` of the `whole`, with its cuts.
    pub fn read(reader: &mut Reader, whole: &Graph, duals: &Duals, own: &[usize]) -> Result<Self> {
        let mut graph = Graph { squares: own.len(), claim: whole.claim, ..Graph::default() };
        let in_whole = Vec::from_iter(ports_of(own));
        for (port, &same) in in_whole.iter().enumerate() {
            let partner = in_whole.binary_search(&whole.partner[same]).unwrap_or(port);
            graph.add_port(partner, whole.fixed[same]);
            graph.toll[port] = whole.toll[same];
        }
        let mut sets = BTreeMap::from([(0, Members::default())]);
        for (port, &same) in in_whole.iter().enumerate() {
            sets.entry(duals.home[same]).or_default().has_odd_own_ports ^= true;
            let far_end = whole.partner[same];
            if in_whole.binary_search(&far_end).is_err() {
                graph.toll[port] += whole.toll[far_end] - duals.y[far_end];
                sets.entry(duals.home[far_end]).or_default().add_far_ends(&mut graph, port);
            }
        }
        // A set comes after those round it, so this goes from the inside to set 0.
        while let Some((set, Members { has_odd_own_ports, far_ends })) = sets.pop_last() {
            reader.spend(STEPS_PER_VISIT)?;
            let z = duals.sets[set].z;
            graph.constant -= i128::from(if has_odd_own_ports { z } else { 0 });
            if let Some(port) = far_ends {
                graph.toll[port] += if has_odd_own_ports { z } else { -z };
            }
            if set > 0 {
                let parent = sets.entry(duals.sets[set].parent).or_default();
                parent.has_odd_own_ports ^= has_odd_own_ports;
                far_ends.into_iter().for_each(|port| parent.add_far_ends(&mut graph, port));
            } else if let Some(port) = far_ends {
                // An even number of ports are out, and those with partners come in pairs. The others are
                // this one and those that are fixed.
                let fixed_out = graph.fixed.iter().filter(|&&fixed| fixed == Some(true)).count();
                graph.fixed[port] = Some(fixed_out % 2 == 1);
            }
        }
        Ok(Window { cuts: cuts::read(reader, &graph)?, graph, trail: Vec::new() })
    }

    /// Reads the tree of cases, depth first. A case that no route can be in has no text.
    pub fn least_cost(mut self, reader: &mut Reader) -> Result<i128> {
        let (mut pending, mut least) = (vec![(0, Case::Any)], i128::from(IMPOSSIBLE));
        while let Some((fixed_before, case)) = pending.pop() {
            self.trail.drain(fixed_before..).for_each(|port| self.graph.fixed[port] = None);
            if !self.assume(reader, case)? {
                continue;
            }
            let cases = match reader.keyword(&["side", "island", "leaf"])? {
                "side" => {
                    let port = reader.below(4 * self.graph.squares)?;
                    reader.require(self.graph.fixed[port].is_none(), "a side is fixed twice")?;
                    [false, true].map(|is_used| Case::Side { port, is_used })
                }
                "island" => {
                    let square = reader.below(self.graph.squares)?;
                    [true, false].map(|stays| Case::Island { square, stays })
                }
                _ => {
                    least = least.min(self.least_in_leaf(reader)?);
                    continue;
                }
            };
            pending.extend(cases.map(|case| (self.trail.len(), case)));
        }
        Ok(least)
    }

    /// Fixes the sides of a case. Returns false if no route that is longer than the claim can be in it.
    fn assume(&mut self, reader: &mut Reader, case: Case) -> Result<bool> {
        let (square, stays) = match case {
            Case::Any => return Ok(true),
            Case::Side { port, is_used } => return Ok(self.fix(port, is_used)),
            Case::Island { square, stays } => (square, stays),
        };
        let graph = &self.graph;
        reader.spend(graph.ports() + 100)?;
        let mut is_on_island = vec![false; graph.ports() / 4];
        let beyond = |port: usize| (!graph.is_unused(port)).then(|| graph.partner[port] / 4);
        let island = flood(square, &mut is_on_island, |node, dir| beyond(4 * node + dir));
        // A side that leads out of the window has one of the added nodes beyond it.
        let is_closed = island.iter().all(|&node| node < graph.squares);
        reader.require(is_closed, "an island is open to the outside of its window")?;
        if stays && !graph.has_room_on(island.len()) {
            return Ok(false);
        }
        let mut unused = (0..4 * graph.squares).filter(|port| is_on_island[port / 4] != stays);
        Ok(unused.all(|port| self.fix(port, false)))
    }

    /// Returns false if the side is already fixed the other way.
    fn fix(&mut self, port: usize, is_used: bool) -> bool {
        let wanted = Some(is_out(port, is_used));
        if self.graph.fixed[port].is_none() {
            let ends = [port, self.graph.partner[port]];
            ends.iter().for_each(|&end| self.graph.fixed[end] = wanted);
            self.trail.extend(ends);
        }
        self.graph.fixed[port] == wanted
    }

    fn least_in_leaf(&self, reader: &mut Reader) -> Result<i128> {
        let mut graph = self.graph.clone();
        for cut in &self.cuts {
            reader.spend(STEPS_PER_VISIT * cut.squares.len())?;
            let is_kept = reader.below(2)? == 1;
            if is_kept && !cut.loop_ports.iter().any(|&port| graph.is_unused(port)) {
                cut.add_to(&mut graph);
            }
        }
        Ok(graph.least_cost(&Duals::read(reader, graph.ports())?, |_| false))
    }
}

impl Members {
    /// Adds the far ends that `term` stands for, by a node whose ports are the two terms and their sum.
    fn add_far_ends(&mut self, graph: &mut Graph, term: usize) {
        let Some(earlier) = self.far_ends.replace(term) else { return };
        let first = graph.ports();
        (graph.partner[earlier], graph.partner[term]) = (first, first + 1);
        [earlier, term, first + 2].into_iter().for_each(|partner| graph.add_port(partner, None));
        graph.add_port(first + 3, Some(false));
        self.far_ends = Some(first + 2);
    }
}
