//! Square boards of `.` and one mark for obstacles.

use super::Lines;
use crate::{Grid, ParseError};
use std::fmt;

/// Reads the rest of the text as `size` rows of `size` characters; `mark` becomes `true`.
pub fn read_board(mut lines: Lines, size: usize, mark: char) -> Result<Grid<bool>, ParseError> {
    let mut cells = Vec::new();
    for row in 1..=size {
        let line = lines.require(&format!("row {row} of {size}"))?;
        if let Some((col, stray)) = line.text.char_indices().find(|c| c.1 != '.' && c.1 != mark) {
            let expected = format!("'.' or '{mark}' in column {}", col + 1);
            return Err(line.unexpected(&expected, &stray.to_string()));
        }
        if line.text.len() != size {
            let found = line.text.len();
            return Err(line.error(format!("the row has {found} cells, but the size is {size}")));
        }
        cells.extend(line.text.bytes().map(|cell| cell != b'.'));
    }
    match lines.next() {
        Some(line) => Err(line.unexpected(&format!("the end after {size} rows"), line.text)),
        None => Ok(Grid::from_vec(size, size, cells)),
    }
}

/// Writes the rows that [`read_board`] reads.
pub fn write_board(f: &mut fmt::Formatter<'_>, board: &Grid<bool>, mark: char) -> fmt::Result {
    board.cells().chunks(board.cols().max(1)).try_for_each(|row| {
        let row: String = row.iter().map(|&marked| if marked { mark } else { '.' }).collect();
        writeln!(f, "{row}")
    })
}
