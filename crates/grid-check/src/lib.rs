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

mod board;
pub mod ice;
pub mod mountain;
pub mod park;
mod reader;

pub use board::Board;
pub use reader::{MAX_BYTES, Result};
