//! What the gridlab solvers share: a grid, random numbers, a time budget and a text reader.
//!
//! Without its default features this crate needs only `std`.

mod budget;
mod error;
mod grid;
mod options;
mod padded;
mod parallel;
mod rng;
mod solution;
pub mod text;
#[cfg(feature = "tools")]
mod tools;

pub use budget::Budget;
pub use error::{InputError, ParseError, Violation};
pub use grid::{Dir, Grid, Pos};
pub use options::{Options, Progress};
pub use padded::{CellIndex, PaddedLayout};
pub use rng::Rng;
pub use solution::Solution;
#[cfg(feature = "tools")]
pub use tools::{Bar, Bundle, Chart, Draw, Explain, Generate, Problem, Score, Shape, Sources};

/// This crate's own files, for bundling.
#[cfg(feature = "tools")]
pub const SOURCES: Sources = sources![
    "budget.rs",
    "error.rs",
    "grid.rs",
    "lib.rs",
    "options.rs",
    "padded.rs",
    "parallel.rs",
    "rng.rs",
    "solution.rs",
    "text/board.rs",
    "text/cells.rs",
    "text/lines.rs",
    "text/mod.rs"
];
