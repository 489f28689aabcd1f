//! Prices that stand in for the rule that a route is connected.
//!
//! Call a set of sides *even* if it has an even number at every square. A *cut* is a set of squares, with a
//! *loop*: a connected even set of sides that passes all those squares and no others. A cut has a price p of
//! at most half its loop's length. The *cost* of an even set is its loss, plus for each cut
//!
//! ```text
//!   p × (2 − the used sides that leave the cut).
//! ```
//!
//! **For every route that is longer than the claim, some even set costs no more than the route loses.** We
//! require that no two cuts have the same squares, and that none is large enough to hold such a route.
//!
//! Start with the route. It leaves each cut that it enters by two sides or more, so that cut adds 0 or less.
//! Now go through the other cuts, the largest first. If a cut overlaps a loop that we have added, that loop
//! also has a square outside the cut, because it is no smaller and not the same. So it leaves the cut by two
//! sides or more. Otherwise add the cut's own loop, which lowers the loss by at least the 2p that the cut adds.
//! Adding sides never raises the term of any cut, which completes the proof.
//!
//! | The proof assumes that | Enforced by |
//! |---|---|
//! | A loop is a set of open sides | `Reader::rising`, and "a loop has only one port of a side" |
//! | Adding it keeps a set even | "a loop is not even" |
//! | It leaves any smaller cut that it overlaps | "a loop is not in one piece" |
//! | It passes exactly the cut's squares | `Cut::read`, which takes the squares from the loop |
//! | 0 ≤ 2p ≤ its length | `Reader::price`, and "a cut's price is over half the length of its loop" |
//! | No two cuts have the same squares | "the cuts are not in rising order" |
//! | No cut holds the route | "a cut is too large for the claim" |
//! | The route is longer than the claim | `most_length`, whose bound is never below a claim |

use super::graph::{Graph, PARTS, length_of, ports_of};
use crate::board::flood;
use crate::reader::{Reader, Result};

/// Storing a port of a loop counts as this many steps, which limits the memory.
const STEPS_PER_PORT: usize = 50;

pub struct Cut {
    /// In rising order.
    pub squares: Vec<usize>,
    /// Both ports of each side of the loop, in rising order.
    loop_ports: Vec<usize>,
    /// In 452ths.
    price: i64,
}

/// A list of cuts that meet all the conditions above.
pub fn read(reader: &mut Reader, graph: &Graph) -> Result<Vec<Cut>> {
    let cuts = reader.list(|reader| Cut::read(reader, graph))?;
    let are_distinct = cuts.is_sorted_by(|a, b| a.squares < b.squares);
    reader.require(are_distinct, "the cuts are not in rising order").map(|()| cuts)
}

impl Cut {
    fn read(reader: &mut Reader, graph: &Graph) -> Result<Cut> {
        let (price, loop_ports) = (reader.price()?, reader.rising(4 * graph.squares)?);
        reader.spend(STEPS_PER_PORT * loop_ports.len())?;
        let (mut squares, mut length) = (Vec::new(), 0);
        for ports in loop_ports.chunk_by(|a, b| a / 4 == b / 4) {
            reader.require(ports.len().is_multiple_of(2), "a loop is not even")?;
            squares.push(ports[0] / 4);
            length += length_of(ports.iter().map(|port| 1 << (port % 4)).sum());
        }
        let is_in_loop = |port: &usize| loop_ports.binary_search(port).is_ok();
        let is_whole =
            |&port: &usize| graph.partner[port] != port && is_in_loop(&graph.partner[port]);
        reader.require(loop_ports.iter().all(is_whole), "a loop has only one port of a side")?;
        let step = |place: usize, dir: usize| {
            let port = Some(4 * squares[place] + dir).filter(is_in_loop)?;
            squares.binary_search(&(graph.partner[port] / 4)).ok()
        };
        let count = squares.len();
        let is_connected = count > 0 && flood(0, &mut vec![false; count], step).len() == count;
        reader.require(is_connected, "a loop is not in one piece")?;
        reader.require(2 * price <= length, "a cut's price is over half the length of its loop")?;
        reader.require(!graph.has_room_on(count), "a cut is too large for the claim")?;
        Ok(Cut { squares, loop_ports, price })
    }

    /// Adds the cut's term to the cost, unless the fixed sides rule its loop out.
    pub fn add_to(&self, graph: &mut Graph) {
        if self.loop_ports.iter().any(|&port| graph.is_unused(port)) {
            return;
        }
        graph.constant += i128::from(2 * self.price * PARTS);
        for port in ports_of(&self.squares) {
            if self.squares.binary_search(&(graph.partner[port] / 4)).is_err() {
                graph.charge_use(port, -self.price * PARTS);
            }
        }
    }
}
