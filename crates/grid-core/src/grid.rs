//! A flat rectangular grid, and the positions and directions that index it.

use crate::InputError;
use std::ops::{Index, IndexMut};

/// One of the four directions, in clockwise order.
///
/// ```
/// assert_eq!(grid_core::Dir::Up.opposite(), grid_core::Dir::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Dir {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Dir {
    /// Every direction; `ALL[dir as usize]` is `dir`.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Dir {
        Dir::ALL[self as usize ^ 2]
    }
}

/// A cell's row and column, counted from 0. Positions sort in row-major order.
///
/// ```
/// use grid_core::{Dir, Pos};
/// assert_eq!(Pos::new(2, 3).direction_to(Pos::new(2, 4)), Some(Dir::Right));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(usize, usize)", into = "(usize, usize)"))]
pub struct Pos {
    // These are 32 bits wide to save memory: an answer can list over ten million positions.
    row: u32,
    col: u32,
}

impl Pos {
    /// A coordinate above `u32::MAX` becomes `u32::MAX`, which is outside every board.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Pos {
        const fn narrow(value: usize) -> u32 {
            if value < u32::MAX as usize { value as u32 } else { u32::MAX }
        }
        Pos { row: narrow(row), col: narrow(col) }
    }

    /// The row, from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from the left.
    #[inline]
    pub const fn col(self) -> usize {
        self.col as usize
    }

    /// The next position in `dir`. A step off the top or left lands outside every board.
    #[inline]
    pub fn step(self, dir: Dir) -> Pos {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][dir as usize];
        Pos { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right) }
    }

    /// The direction of `other`, if it is one step away.
    #[inline]
    pub fn direction_to(self, other: Pos) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(dir) == other)
    }
}

/// A rectangle of values, stored row by row. Indexing outside it panics.
///
/// ```
/// use grid_core::{Grid, Pos};
/// let grid = Grid::from_fn(2, 3, |pos| pos.row() + pos.col());
/// assert_eq!(grid[Pos::new(1, 2)], 3);
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Calls `value` for each position, in row-major order.
    pub fn from_fn(rows: usize, cols: usize, value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        cells.extend(positions(rows, cols).map(value));
        Grid { rows, cols, cells }
    }

    /// A grid with `value` in every cell.
    pub fn filled(rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        Grid { rows, cols, cells: vec![value; rows * cols] }
    }

    /// Takes values in row-major order.
    ///
    /// # Panics
    ///
    /// Unless there are `rows * cols` of them.
    pub fn from_vec(rows: usize, cols: usize, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), rows * cols, "the values do not fill the grid");
        Grid { rows, cols, cells }
    }

    /// Takes the values row by row.
    ///
    /// # Errors
    ///
    /// If the rows differ in length.
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ) -> Result<Self, InputError> {
        let mut grid = Grid { rows: 0, cols: 0, cells: Vec::new() };
        for (number, row) in rows.into_iter().enumerate() {
            grid.cells.extend(row);
            let length = grid.cells.len() - number * grid.cols;
            if number > 0 && length != grid.cols {
                let cause =
                    format!("row {number} has {length} values, but row 0 has {}", grid.cols);
                return Err(InputError::OutOfRange(cause));
            }
            (grid.rows, grid.cols) = (number + 1, length);
        }
        Ok(grid)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every value, in row-major order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every position, in row-major order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.rows, self.cols)
    }

    /// The value at `pos`, or `None` outside the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.is_inside(pos).then(|| &self[pos])
    }

    /// The value at `pos` for changing, or `None` outside the grid.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.is_inside(pos).then(|| &mut self[pos])
    }

    /// The positions in the grid that share a side with `pos`, in the order of [`Dir::ALL`].
    /// The iterator does not borrow the grid, so a loop over it may change the values.
    #[doc(alias = "neighbors")]
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<T> {
        let inside = |dir| Some(pos.step(dir)).filter(|&next| self.is_inside(next));
        Dir::ALL.map(inside).into_iter().flatten()
    }

    fn is_inside(&self, pos: Pos) -> bool {
        pos.row() < self.rows && pos.col() < self.cols
    }

    fn offset(&self, pos: Pos) -> usize {
        assert!(pos.col() < self.cols, "the column is outside the grid");
        pos.row() * self.cols + pos.col()
    }
}

fn positions(rows: usize, cols: usize) -> impl Iterator<Item = Pos> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_off_any_edge_leave_the_grid() {
        let grid = Grid::from_vec(1, 1, vec![()]);
        for dir in Dir::ALL {
            let outside = Pos::new(0, 0).step(dir);
            assert_eq!(grid.get(outside), None);
            assert_eq!(outside.step(dir.opposite()), Pos::new(0, 0));
        }
    }

    #[test]
    fn only_neighbours_inside_the_grid_are_listed_or_changed() {
        let mut grid = Grid::filled(2, 3, 0);
        for (value, pos) in (1..).zip(grid.neighbours(Pos::new(0, 1))) {
            *grid.get_mut(pos).unwrap() = value;
        }
        assert_eq!(grid.cells(), [3, 0, 1, 0, 2, 0]);
        assert_eq!(grid.get_mut(Pos::new(0, 3)), None);
    }

    #[test]
    #[should_panic(expected = "outside the grid")]
    fn a_long_column_does_not_wrap_to_the_next_row() {
        let _ = Grid::from_vec(2, 2, vec![0; 4])[Pos::new(0, 2)];
    }
}
