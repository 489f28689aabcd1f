//! Answers.

use crate::{ParseError, Pos, text::Words};
use std::{fmt, str::FromStr};

/// A list of cells. Each problem crate's `Output` is one.
///
/// As text it has a `row col` line for each cell, counted from `ORIGIN`. If it `IS_COUNTED`, the number of
/// cells comes first. Any whitespace may stand between the numbers.
///
/// ```
/// use grid_core::{Cells, Pos};
/// assert_eq!(Cells::<1, true>::from(vec![Pos::new(0, 2)]).to_string(), "1\n1 3\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Cells<const ORIGIN: usize, const IS_COUNTED: bool>(pub(crate) Vec<Pos>);

impl<const ORIGIN: usize, const IS_COUNTED: bool> Cells<ORIGIN, IS_COUNTED> {
    /// The cells in order, with rows and columns counted from 0.
    pub fn cells(&self) -> &[Pos] {
        &self.0
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> From<Vec<Pos>> for Cells<ORIGIN, IS_COUNTED> {
    fn from(cells: Vec<Pos>) -> Self {
        Cells(cells)
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> FromStr for Cells<ORIGIN, IS_COUNTED> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = Words::new(text);
        if !IS_COUNTED {
            return words.cells(ORIGIN).map(Cells);
        }
        let header = words.next().ok_or_else(|| ParseError::new(1, "the answer is empty"))?;
        let stated = header.number(header.text, "the number of squares")?;
        let starts_with_a_cell =
            words.clone().take(2).filter(|word| word.number == header.number).count() == 1;
        let cells = match words.cells(ORIGIN) {
            Err(_) if starts_with_a_cell => {
                Err(header.error("the count is missing: the number of squares must come first"))
            }
            cells => cells,
        }?;
        let found = cells.len();
        if found != stated {
            return Err(header.error(format!("the count is {stated}, but {found} squares follow")));
        }
        Ok(Cells(cells))
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> fmt::Display for Cells<ORIGIN, IS_COUNTED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if IS_COUNTED {
            writeln!(f, "{}", self.0.len())?;
        }
        let mut text = String::new();
        self.0.chunks(8192).try_for_each(|chunk| {
            text.clear();
            for cell in chunk {
                push_number(&mut text, cell.row() + ORIGIN);
                text.push(' ');
                push_number(&mut text, cell.col() + ORIGIN);
                text.push('\n');
            }
            f.write_str(&text)
        })
    }
}

/// Printing comes out of the time limit, and `write!` for each number is several times slower than this.
fn push_number(text: &mut String, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
