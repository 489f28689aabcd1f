//! An answer.

use grid_core::text::{Words, write_cells};
use grid_core::{ParseError, Pos};
use std::{fmt, str::FromStr};

/// The cells that are lowered, in order. As text, rows and columns count from 1.
///
/// ```
/// use mountain_game::{Output, Pos};
/// assert_eq!(Output::from(vec![Pos::new(0, 2)]).to_string(), "1 3\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output(Vec<Pos>);

impl Output {
    /// The cells in order, with rows and columns counted from 0.
    pub fn cells(&self) -> &[Pos] {
        &self.0
    }
}

impl From<Vec<Pos>> for Output {
    fn from(cells: Vec<Pos>) -> Output {
        Output(cells)
    }
}

impl FromStr for Output {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Output, ParseError> {
        Words::new(text).cells(1).map(Output)
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, &self.0, 1)
    }
}
