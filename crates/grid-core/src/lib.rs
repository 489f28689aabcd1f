//! What the gridlab solvers share: a grid, random numbers, a time budget and a text reader.
//!
//! Without its default features this crate needs only `std`.

mod budget;
mod error;
mod grid;
mod options;
mod parallel;
#[cfg(feature = "tools")]
mod problem;
mod rng;
pub mod text;

pub use budget::Budget;
pub use error::{InputError, ParseError, Violation};
pub use grid::{Dir, Grid, Pos};
pub use options::{Options, Progress};
#[cfg(feature = "tools")]
pub use problem::{Generate, Problem, Score, Shape};
pub use rng::Rng;
