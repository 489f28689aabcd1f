//! An answer.

use grid_core::text::{Words, write_cells};
use grid_core::{ParseError, Pos};
use std::{fmt, str::FromStr};

/// The squares of a closed route, without the first repeated at the end.
///
/// ```
/// use park_tour::{Output, Pos};
/// assert_eq!(Output::from(vec![Pos::new(0, 2)]).to_string(), "1\n0 2\n");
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
        let mut words = Words::new(text);
        let header = words.next().ok_or_else(|| ParseError::new(1, "the answer is empty"))?;
        let stated = header.number(header.text, "the number of squares")?;
        let cells = words.cells(0)?;
        match cells.len() {
            found if found == stated => Ok(Output(cells)),
            found => {
                Err(header.error(format!("the count is {stated}, but {found} squares follow")))
            }
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        write_cells(f, &self.0, 0)
    }
}
