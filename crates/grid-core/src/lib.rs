//! What the gridlab solvers share: a grid, random numbers, a time budget and a text reader.
//!
//! Without its default features this crate needs only `std`.

mod budget;
mod cells;
// A bundle that is short of room does without these conveniences.
#[cfg(not(bundled))]
mod conversions;
mod error;
mod grid;
mod options;
mod padded;
mod parallel;
mod rng;
#[cfg(feature = "serde")]
mod serialising;
mod sets;
mod shape;
mod solution;
pub mod text;
#[cfg(feature = "tools")]
pub mod tools;

pub use budget::Budget;
pub use cells::Cells;
pub use error::{InputError, ParseError, Violation};
pub use grid::{Dir, Grid, Pos};
pub use options::{Options, Progress};
pub use padded::{CellIndex, PaddedLayout};
pub use rng::Rng;
pub use sets::DisjointSets;
pub use shape::Shape;
pub use solution::Solution;
#[cfg(feature = "tools")]
pub use tools::{Problem, Score, Tools};
