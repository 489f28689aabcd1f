//! The standard traits through which positions and answers meet other types.

use crate::{Cells, Pos};
use std::{fmt, slice, vec};

/// It prints as `(row, col)`, counted from 0, which is not the form of any problem's answer.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&format!("({}, {})", self.row(), self.col()), f)
    }
}

impl From<(usize, usize)> for Pos {
    fn from((row, col): (usize, usize)) -> Pos {
        Pos::new(row, col)
    }
}

impl From<Pos> for (usize, usize) {
    fn from(pos: Pos) -> (usize, usize) {
        (pos.row(), pos.col())
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> Cells<ORIGIN, IS_COUNTED> {
    /// The cells in order.
    pub fn iter(&self) -> slice::Iter<'_, Pos> {
        self.0.iter()
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> From<Cells<ORIGIN, IS_COUNTED>> for Vec<Pos> {
    fn from(cells: Cells<ORIGIN, IS_COUNTED>) -> Vec<Pos> {
        cells.0
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> FromIterator<Pos> for Cells<ORIGIN, IS_COUNTED> {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        Cells(Vec::from_iter(cells))
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> Extend<Pos> for Cells<ORIGIN, IS_COUNTED> {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, cells: I) {
        self.0.extend(cells);
    }
}

impl<const ORIGIN: usize, const IS_COUNTED: bool> IntoIterator for Cells<ORIGIN, IS_COUNTED> {
    type Item = Pos;
    type IntoIter = vec::IntoIter<Pos>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, const ORIGIN: usize, const IS_COUNTED: bool> IntoIterator
    for &'a Cells<ORIGIN, IS_COUNTED>
{
    type Item = &'a Pos;
    type IntoIter = slice::Iter<'a, Pos>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
