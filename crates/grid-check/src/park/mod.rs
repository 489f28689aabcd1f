//! Park's bound, by Lagrangian relaxation and a split into cases.
//!
//! **The game.** A route is a closed walk through free squares that crosses no side twice, and never itself.
//! So the sides that it *uses* are connected, and each square has an even number of them. A square with two
//! opposite sides gives a straight, of length 1. Any other two give a turn, of length π/4, and all four give
//! two turns.
//!
//! We count lengths in 452ths, and take π as 355/113. That is too large by under one part in ten million, so
//! a bound in these units is a bound. A square's *loss* is its length short of two turns.
//!
//! **The proof** shows, for each part of the park, that a route there which is longer than the certificate's
//! claim would lose at least so much. It has five steps, best read in this order.
//!
//! | Module | Shows that |
//! |---|---|
//! | `components` | A route stays within one *component* of the park. |
//! | `cuts` | We may forget that a route is connected, and add prices to its loss instead. That sum is the *cost*. |
//! | `graph`, `duals` | The cost is at least a sum of small terms, each of which can take its own minimum. |
//! | `window` | A group of terms can take its minimum together. |
//! | `cases` | A component, or a window, can be bounded case by case. |

mod cases;
mod components;
mod cuts;
mod duals;
mod graph;
mod window;

use crate::board::{Board, flood};
use crate::reader::{MAX_ITEMS, Reader, Result};
use components::OpenSides;
use duals::Duals;
use graph::{Graph, IMPOSSIBLE, PARTS, STRAIGHT, TURN, TWO_TURNS};
use std::io::Read;

/// No legal route is longer, in 452ths. This is the largest of the certificate's claims, or a weaker bound
/// if it does not prove them. The board says where the trees are.
pub fn most_length(trees: Board<bool>, certificate: &mut dyn Read) -> Result<i64> {
    let mut reader = Reader::open(certificate, &trees.header("park"))?;
    let (open, mut seen) = (OpenSides::new(trees), trees.cells.to_vec());
    let step = |square, dir| open.step(square, dir);
    let mut most = 0;
    while reader.keyword(&["component", "end"])? == "component" {
        let mut squares = flood(reader.below(seen.len())?, &mut seen, step);
        reader.require(squares.len() <= MAX_ITEMS, "the component has over a million squares")?;
        squares.sort_unstable();
        let claim = reader.keyword(&["claim"]).and_then(|_| reader.number())?;
        let least_cost =
            cases::least_cost(&mut reader, open.graph(&squares, claim), "cuts", least_in_case)?;
        // A loss is whole, so we may round it up. A closed route has an even number of turns, so its
        // length is even.
        let least_loss = (least_cost.clamp(0, IMPOSSIBLE.into()) as i64 + PARTS - 1) / PARTS;
        let length = TWO_TURNS * squares.len() as i64 - least_loss;
        most = most.max(claim).max(length - length % 2);
    }
    reader.close()?;
    // A component that the certificate leaves out might lose nothing.
    let others = (0..seen.len()).map(|start| flood(start, &mut seen, step).len() as i64);
    Ok(most.max(TWO_TURNS * others.max().unwrap_or(0)))
}

/// The length in 452ths of a legal route, which is given as the row and the column of each of its squares.
pub fn length(route: &[(usize, usize)]) -> i64 {
    let length_between = |(&(row, col), &(later_row, later_col)): (&_, &_)| {
        if row == later_row || col == later_col { STRAIGHT } else { TURN }
    };
    route.iter().zip(route.iter().cycle().skip(2)).map(length_between).sum()
}

/// What a route with these fixed sides loses at least, in `PARTS`, if it is longer than the claim.
fn least_in_case(reader: &mut Reader, mut graph: Graph) -> Result<i128> {
    let mut is_in_cut = vec![false; graph.squares];
    for cut in cuts::read(reader, &graph)? {
        cut.add_to(&mut graph);
        cut.squares.iter().for_each(|&square| is_in_cut[square] = true);
    }
    let duals = Duals::read(reader, graph.ports())?;
    let (mut is_in_window, mut cost) = (vec![false; graph.squares], 0);
    while reader.keyword(&["window", "done"])? == "window" {
        let squares = reader.rising(graph.squares)?;
        reader.require(!squares.iter().any(|&own| is_in_cut[own]), "a window overlaps a cut")?;
        let is_taken = |port| is_in_window[port / 4] || is_in_window[graph.partner[port] / 4];
        reader.require(!graph::ports_of(&squares).any(is_taken), "two windows share a side")?;
        squares.iter().for_each(|&square| is_in_window[square] = true);
        cost += window::least_cost(reader, &graph, &duals, &squares)?;
    }
    Ok(cost + graph.least_cost(&duals, |node| is_in_window[node]))
}
