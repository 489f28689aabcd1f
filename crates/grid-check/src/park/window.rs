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
//! The smaller graph is then split into `cases`, each with its own duals. A leaf may leave out any of the
//! window's cuts. That affects no other term, because those cuts lie within it and no other cut overlaps it.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | Windows share no square and no side | "two windows share a side" |
//! | A window's cuts lie within it | `cuts::read`, which is given only the window's graph |
//! | No other cut overlaps it | "a window overlaps a cut" |

use super::duals::Duals;
use super::graph::{Graph, ports_of};
use super::{cases, cuts};
use crate::reader::{Reader, Result};
use std::collections::BTreeMap;

/// Visiting a set, or a square of a cut, counts as this many steps.
const STEPS_PER_VISIT: usize = 8;

/// What the window's part has of one set.
#[derive(Default)]
struct Members {
    has_odd_own_ports: bool,
    /// A port without a partner that is out exactly if an odd number of the set's far ends are.
    far_ends: Option<usize>,
}

/// Reads the rest of the window on the squares `own` of the `whole`, and bounds its term.
pub fn least_cost(
    reader: &mut Reader,
    whole: &Graph,
    duals: &Duals,
    own: &[usize],
) -> Result<i128> {
    let graph = smaller_graph(reader, whole, duals, own)?;
    let cuts = reader.keyword(&["cuts"]).and_then(|_| cuts::read(reader, &graph))?;
    cases::least_cost(reader, graph, "leaf", |reader, mut graph| {
        for cut in &cuts {
            reader.spend(STEPS_PER_VISIT * cut.squares.len())?;
            if reader.below(2)? == 1 {
                cut.add_to(&mut graph);
            }
        }
        Ok(graph.least_cost(&Duals::read(reader, graph.ports())?, |_| false))
    })
}

fn smaller_graph(
    reader: &mut Reader,
    whole: &Graph,
    duals: &Duals,
    own: &[usize],
) -> Result<Graph> {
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
            // this one and those that are fixed. It is not fixed itself, as no side is a bridge.
            let fixed_out = graph.fixed.iter().filter(|&&fixed| fixed == Some(true)).count();
            graph.fixed[port] = Some(fixed_out % 2 == 1);
        }
    }
    Ok(graph)
}

impl Members {
    /// Adds the far ends that `term` stands for, by a node whose ports are the two terms and their sum.
    fn add_far_ends(&mut self, graph: &mut Graph, term: usize) {
        let Some(earlier) = self.far_ends.replace(term) else { return };
        let first = graph.ports();
        (graph.partner[earlier], graph.partner[term]) = (first, first + 1);
        [earlier, term]
            .into_iter()
            .for_each(|partner| graph.add_port(partner, graph.fixed[partner]));
        graph.add_port(first + 2, None);
        graph.add_port(first + 3, Some(false));
        self.far_ends = Some(first + 2);
    }
}
