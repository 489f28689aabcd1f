//! The board of heights.

use grid_core::text::{Line, Lines};
use grid_core::{Grid, InputError, ParseError, Pos};
use std::{fmt, str::FromStr};

pub(crate) const MAX_SIDE: usize = 300;
const MAX_HEIGHT: usize = 1_000;
/// The answer has a line per block.
const MAX_BLOCKS: usize = 10_000_000;

/// A rectangle of at most 300 × 300 heights from 0 to 1,000, which sum to at most ten million.
///
/// ```
/// let input: mountain_game::Input = "2, 3\n1, 4\n".parse()?;
/// assert_eq!(input.to_string(), "2 3\n1 4\n");
/// # Ok::<(), mountain_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    heights: Grid<u16>,
}

impl Input {
    /// A board with these heights.
    pub fn new(heights: Grid<u16>) -> Result<Input, InputError> {
        check_sides(heights.rows(), heights.cols())?;
        heights.cells().iter().try_fold(0, |blocks, &height| add_height(blocks, height.into()))?;
        Ok(Input { heights })
    }

    /// The heights at the start.
    pub fn heights(&self) -> &Grid<u16> {
        &self.heights
    }

    pub(crate) fn tallest(&self) -> u16 {
        self.heights.cells().iter().copied().max().unwrap_or(0)
    }

    /// The sum of the heights.
    pub(crate) fn blocks(&self) -> usize {
        self.heights.cells().iter().map(|&height| usize::from(height)).sum()
    }

    /// How many cells have each height, from 0 to the tallest.
    pub(crate) fn cells_of_height(&self) -> Vec<usize> {
        let mut counts = vec![0; usize::from(self.tallest()) + 1];
        self.heights.cells().iter().for_each(|&height| counts[usize::from(height)] += 1);
        counts
    }

    /// How many cells are above 0.
    pub(crate) fn raised_cells(&self) -> usize {
        self.heights.cells().iter().filter(|&&height| height > 0).count()
    }

    /// The mean height of the cells above 0.
    pub(crate) fn mean_height(&self) -> f64 {
        self.blocks() as f64 / self.raised_cells().max(1) as f64
    }

    /// Per level from 0 to the tallest, the share of the cells above 0 that end beneath it. Unlike
    /// the level itself, this tells how crowded a level is, whatever the heights are.
    pub(crate) fn altitudes(&self) -> Vec<f64> {
        let counts = self.cells_of_height();
        let raised = self.raised_cells();
        let (mut altitudes, mut beneath) = (vec![0.0], 0);
        for count in &counts[1..] {
            altitudes.push(beneath as f64 / raised as f64);
            beneath += count;
        }
        altitudes
    }

    /// A part with about `side` squared cells, which lies at a `place` from 0 to 1 along the diagonal.
    pub(crate) fn window(&self, side: usize, place: f64) -> Input {
        let (all_rows, all_cols) = (self.heights.rows(), self.heights.cols());
        let cols = all_cols.min(side * side / side.min(all_rows));
        let rows = all_rows.min(side * side / cols);
        let [top, left] =
            [all_rows - rows, all_cols - cols].map(|room| (place * room as f64) as usize);
        let height = |pos: Pos| self.heights[Pos::new(top + pos.row(), left + pos.col())];
        Input { heights: Grid::from_fn(rows, cols, height) }
    }

    /// The board on which each height is replaced by one that is no greater.
    pub(crate) fn map_heights(&self, lower: impl Fn(u16) -> u16) -> Input {
        let heights = self.heights.cells().iter().map(|&height| lower(height)).collect();
        Input { heights: Grid::from_vec(self.heights.rows(), self.heights.cols(), heights) }
    }
}

fn check_sides(rows: usize, cols: usize) -> Result<(), InputError> {
    InputError::check_size("the number of rows", rows, MAX_SIDE)?;
    InputError::check_size("the number of columns", cols, MAX_SIDE)
}

fn add_height(blocks: usize, height: usize) -> Result<usize, InputError> {
    let cause = if height > MAX_HEIGHT {
        format!("a height is {height}, but must be from 0 to {MAX_HEIGHT}")
    } else if blocks + height > MAX_BLOCKS {
        format!("the heights sum to more than the limit of {MAX_BLOCKS} blocks")
    } else {
        return Ok(blocks + height);
    };
    Err(InputError::OutOfRange(cause))
}

/// A row has one kind of separator, so that `1,5 2,5` or `1,5;2,5` is never read as four heights.
fn fields<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + 'a {
    let fields: Box<dyn Iterator<Item = &str>> =
        match [';', ','].into_iter().find(|&separator| line.text.contains(separator)) {
            Some(separator) => Box::new(line.text.split_terminator(separator).map(str::trim_ascii)),
            None => Box::new(line.words()),
        };
    fields.map(|field| {
        field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
    })
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Input, ParseError> {
        let (mut rows, mut cols, mut blocks) = (0, 0, 0);
        let mut heights = Vec::new();
        // A spreadsheet saves an empty row as separators alone.
        for line in Lines::new(text).filter(|line| !fields(line).all(str::is_empty)) {
            let width = fields(&line).count();
            rows += 1;
            check_sides(rows, width).map_err(|error| line.error(error))?;
            for field in fields(&line) {
                if field == "000" && line.text.contains(',') {
                    return Err(line.error("write 1000 without a thousands separator"));
                }
                let height = line.number(field, "a height (a whole number from 0)")?;
                blocks = add_height(blocks, height).map_err(|error| line.error(error))?;
                heights.push(height as u16);
            }
            if rows > 1 && width != cols {
                let hint = if rows == 2 && cols <= 2 { " (a board has no size line)" } else { "" };
                let cause = format!("the row has {width} heights, but the first has {cols}{hint}");
                return Err(line.error(cause));
            }
            cols = width;
        }
        if rows == 0 {
            return Err(ParseError::new(1, "the text ends before the first row of heights"));
        }
        Ok(Input { heights: Grid::from_vec(rows, cols, heights) })
    }
}

#[cfg(feature = "serde")]
grid_core::serde_as_text!(Input);

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heights.cells().chunks(self.heights.cols()).try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(u16::to_string).collect::<Vec<_>>().join(" "))
        })
    }
}
