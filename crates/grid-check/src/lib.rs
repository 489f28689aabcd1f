//! Checks that no answer to an input can score more than some bound.
//!
//! This crate shares no code with the solvers, and searches for nothing. A *certificate* only supplies
//! numbers for formulas that are true whatever those numbers are. So a wrong certificate gives a weak bound
//! or an error, but never a false bound. Each module's comments prove its formula, and name the check behind
//! each assumption, by its function or its error. The other checks only limit time and memory, or keep an index
//! in range. A [`Board`] is trusted to be the input.
//!
//! All arithmetic is in whole numbers. A certificate's numbers have 32 bits, and sums over a board have 128,
//! so nothing can overflow. The workspace also builds this crate with overflow checks in every profile.
//!
//! ```
//! use grid_check::{Board, mountain};
//! let board = Board { cols: 2, cells: &[2, 2] };
//! // This proof says that the two cells cannot each link to the other on level 2.
//! let certificate = board.header("mountain") + "claim 99997  row 2  0 1 2  1 3 2  1 1048576  end";
//! assert_eq!(mountain::most_points(board, &mut certificate.as_bytes()), Ok(100_000 - 3));
//! ```
//!
//! # Format
//!
//! A certificate is gzipped text of words and 32-bit integers. It starts with `gridlab-certificate 2 PROBLEM HASH`,
//! where the hash identifies the input. Below, `[x]` is a count followed by that many of `x`, and `{x}` is any
//! number of `x`. Cells are numbered in row order from 0, and directions clockwise from 0 for up.
//!
//! ```text
//! mountain = "claim" score {row | level} "end"
//! row      = "row" [cell direction level] [price]
//! level    = "level" level [cell]
//!
//! park     = {"component" cell "claim" length whole} "end"
//! whole    = "side" port whole whole | "island" square whole whole | cuts duals {window} "done"
//! cuts     = "cuts" [price [port]]
//! duals    = "duals" [parent z] {y set}
//! window   = "window" [square] cuts tree
//! tree     = "side" port tree tree | "island" square tree tree | "leaf" {flag} duals
//! ```
//!
//! For mountain, a `row` is one constraint on distinct links, with a price for each level that it is raised by, in
//! units of 2⁻²⁰. A `level` bounds one whole level by a cover of cells.
//!
//! For park, lengths and prices are in 452ths, and duals in quarters of those. Squares are numbered within their
//! component or window, and a port is 4 × its square + its direction. A cut lists the ports of a loop. `duals`
//! lists nested odd sets, and then a value and a set for each port. A `whole` splits a component into cases, and a
//! `tree` a window: a side is used or unused, or the route avoids an island or stays on it. A case that is
//! impossible has no text. A leaf has a flag for each cut, which is 1 if the cut is kept. Format 1 is the same, but
//! never splits a component.

mod board;
pub mod ice;
pub mod mountain;
pub mod park;
mod reader;

pub use board::Board;
pub use reader::{MAX_BYTES, Result};
