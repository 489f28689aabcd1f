//! An answer.

use grid_core::text::{Words, write_cells};
use grid_core::{ParseError, Pos};
use std::{fmt, str::FromStr};

/// The cells on which rocks are dropped, in order.
///
/// ```
/// use gamble_on_ice::{Output, Pos};
/// assert_eq!(Output::from(vec![Pos::new(0, 2)]).to_string(), "0 2\n");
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
        Words::new(text).cells(0).map(Output)
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, &self.0, 0)
    }
}
