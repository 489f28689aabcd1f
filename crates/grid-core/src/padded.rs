//! Flat indices into a board with a border of sentinel cells.
//!
//! Every cell of the board then has four neighbours, so a hot loop can step without a bounds test.
//! A board of 2 × 3 cells is indexed like this:
//!
//! ```text
//!  0   1   2   3   4
//!  5 [ 6] [7] [8]  9
//! 10 [11][12][13] 14
//! 15  16  17  18  19
//! ```

use crate::{Dir, Grid, Pos};
use std::ops::{Add, Index, IndexMut, Sub};

/// A cell of a [`PaddedLayout`]. It indexes a `Vec` or slice directly, and adding a number moves
/// it that many cells on in row-major order. The default is the top left corner of the border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(u32);

impl CellIndex {
    /// The cell at this place in row-major order, which must be below 2³².
    #[inline]
    pub const fn new(index: usize) -> CellIndex {
        debug_assert!(index <= u32::MAX as usize);
        CellIndex(index as u32)
    }

    /// The cell's place in row-major order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Add<usize> for CellIndex {
    type Output = CellIndex;

    #[inline]
    fn add(self, cells: usize) -> CellIndex {
        CellIndex::new(self.index() + cells)
    }
}

impl Sub<usize> for CellIndex {
    type Output = CellIndex;

    #[inline]
    fn sub(self, cells: usize) -> CellIndex {
        CellIndex::new(self.index() - cells)
    }
}

impl<T> Index<CellIndex> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, cell: CellIndex) -> &T {
        &self[cell.index()]
    }
}

impl<T> IndexMut<CellIndex> for [T] {
    #[inline]
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self[cell.index()]
    }
}

impl<T> Index<CellIndex> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: CellIndex) -> &T {
        &self[cell.index()]
    }
}

impl<T> IndexMut<CellIndex> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self[cell.index()]
    }
}

/// Converts between a board's positions and flat indices that leave a border one cell wide.
///
/// ```
/// use grid_core::{Dir, Grid, PaddedLayout, Pos};
/// let heights = Grid::filled(2, 3, 7);
/// let layout = PaddedLayout::of(&heights);
/// let padded = layout.pad(&heights, 0);
/// let corner = layout.cell(Pos::new(0, 0));
/// assert_eq!(Dir::ALL.map(|dir| padded[layout.step(corner, dir)]), [0, 7, 7, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaddedLayout {
    stride: usize,
    cell_count: usize,
}

impl PaddedLayout {
    /// The layout for a board as large as `grid`.
    pub fn of<T>(grid: &Grid<T>) -> PaddedLayout {
        let stride = grid.cols() + 2;
        PaddedLayout { stride, cell_count: stride * (grid.rows() + 2) }
    }

    /// The distance from a cell to the one below it.
    #[inline]
    pub fn stride(self) -> usize {
        self.stride
    }

    /// The number of cells, border included.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.cell_count
    }

    /// Every cell in row-major order, border included.
    #[inline]
    pub fn all_cells(self) -> impl Iterator<Item = CellIndex> {
        (0..self.cell_count).map(CellIndex::new)
    }

    /// The cell at a position on the board.
    #[inline]
    pub fn cell(self, pos: Pos) -> CellIndex {
        CellIndex::new((pos.row() + 1) * self.stride + pos.col() + 1)
    }

    /// The position of a cell. That of a border cell is outside the board.
    #[inline]
    pub fn pos(self, cell: CellIndex) -> Pos {
        let (row, col) = (cell.index() / self.stride, cell.index() % self.stride);
        Pos::new(row.wrapping_sub(1), col.wrapping_sub(1))
    }

    /// What a step in `dir` adds to a cell's index.
    #[inline]
    pub fn offset(self, dir: Dir) -> isize {
        let stride = self.stride as isize;
        [-stride, 1, stride, -1][dir as usize]
    }

    /// The neighbour in `dir` of a cell of the board.
    #[inline]
    pub fn step(self, cell: CellIndex, dir: Dir) -> CellIndex {
        CellIndex::new(cell.index().wrapping_add_signed(self.offset(dir)))
    }

    /// The values of `grid` in this layout, with `border` all round them.
    pub fn pad<T: Clone>(self, grid: &Grid<T>, border: T) -> Vec<T> {
        self.all_cells().map(|cell| grid.get(self.pos(cell)).unwrap_or(&border).clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_a_cell_agrees_with_stepping_its_position() {
        let grid = Grid::from_fn(3, 5, Some);
        let layout = PaddedLayout::of(&grid);
        let padded = layout.pad(&grid, None);
        assert_eq!(padded.len(), 35);
        for pos in grid.positions() {
            assert_eq!(layout.pos(layout.cell(pos)), pos);
            for dir in Dir::ALL {
                let expected = grid.get(pos.step(dir)).copied().flatten();
                assert_eq!(padded[layout.step(layout.cell(pos), dir)], expected);
            }
        }
    }
}
