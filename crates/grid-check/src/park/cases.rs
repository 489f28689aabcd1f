//! Splitting the routes into cases, for a whole component or for a window.
//!
//! The certificate splits the routes that are longer than the claim by the sides that they use. Each case
//! fixes some sides, and ends in a *leaf* with its own bound. Every route is in some leaf, so the lowest of
//! those bounds holds for all.
//!
//! The proof in `cuts` adds loops to a route, and the result must still agree with the route's leaves. A side
//! that is fixed as used stays used. But a leaf leaves out each cut whose loop has a side that is fixed as
//! unused.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | The cases cover every route | `least_cost`, which makes both cases of a split itself |
//! | A case without text has no route | `assume`, which finds a contradiction or an island that is too small |
//! | An island is walled in | "an island is open to the outside of its window" |
//! | A leaf allows the loop of each cut that it prices | `Cut::add_to`, which otherwise adds nothing |

use super::graph::{Graph, IMPOSSIBLE, is_out};
use crate::board::flood;
use crate::reader::{Reader, Result};

/// What a case says of a route, beyond what the case round it says.
///
/// An *island* is walled in by unused sides, and is named by one of its squares. A route is connected, so it
/// either stays on the island or avoids it.
enum Case {
    Any,
    Side { port: usize, is_used: bool },
    Island { square: usize, stays: bool },
}

struct Cases {
    graph: Graph,
    /// The ports that the present case has fixed, in order.
    trail: Vec<usize>,
}

/// Reads a tree of cases, depth first. A case that no route can be in has no text. A leaf starts with
/// `leaf_word`, and `least_in_leaf` reads the rest of it, given the graph with its sides fixed.
pub fn least_cost(
    reader: &mut Reader,
    graph: Graph,
    leaf_word: &'static str,
    least_in_leaf: impl Fn(&mut Reader, Graph) -> Result<i128>,
) -> Result<i128> {
    let mut cases = Cases { graph, trail: Vec::new() };
    let (mut pending, mut least) = (vec![(0, Case::Any)], i128::from(IMPOSSIBLE));
    while let Some((fixed_before, case)) = pending.pop() {
        cases.trail.drain(fixed_before..).for_each(|port| cases.graph.fixed[port] = None);
        if !cases.assume(reader, case)? {
            continue;
        }
        let halves = match reader.keyword(&["side", "island", leaf_word])? {
            "side" => {
                let port = reader.below(4 * cases.graph.squares)?;
                reader.require(cases.graph.fixed[port].is_none(), "a side is fixed twice")?;
                [false, true].map(|is_used| Case::Side { port, is_used })
            }
            "island" => {
                let square = reader.below(cases.graph.squares)?;
                [true, false].map(|stays| Case::Island { square, stays })
            }
            _ => {
                least = least.min(least_in_leaf(reader, cases.graph.clone())?);
                continue;
            }
        };
        pending.extend(halves.map(|case| (cases.trail.len(), case)));
    }
    Ok(least)
}

impl Cases {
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
}
