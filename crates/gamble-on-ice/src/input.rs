//! The rink.

use grid_core::text::{Lines, read_board, write_board};
use grid_core::{Grid, InputError, ParseError, Pos};
use std::{fmt, str::FromStr};

/// Scoring takes time in the fourth power of the size; beyond this it would fill the time limit.
pub(crate) const MAX_SIZE: usize = 128;
const ROCK: char = '#';

/// A square rink of at most 128 × 128 with at least two free cells.
///
/// ```
/// let input: gamble_on_ice::Input = "2 1\n.#\n..\n".parse()?;
/// assert_eq!(input.free_cells().count(), 3);
/// # Ok::<(), gamble_on_ice::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    rocks: Grid<bool>,
}

impl Input {
    /// A rink with a rock wherever `rocks` is `true`.
    pub fn new(rocks: Grid<bool>) -> Result<Input, InputError> {
        InputError::check_square(rocks.rows(), rocks.cols(), MAX_SIZE)?;
        let input = Input { rocks };
        if input.free_count() < 2 {
            return Err(InputError::NoAnswer("the rink needs at least two free cells".into()));
        }
        Ok(input)
    }

    /// Where the rocks are at the start.
    pub fn rocks(&self) -> &Grid<bool> {
        &self.rocks
    }

    /// The cells without a rock, in row-major order.
    pub fn free_cells(&self) -> impl Iterator<Item = Pos> + use<'_> {
        self.rocks.positions().filter(|&pos| !self.rocks[pos])
    }

    pub(crate) fn is_free(&self, pos: Pos) -> bool {
        self.rocks.get(pos) == Some(&false)
    }

    pub(crate) fn free_count(&self) -> usize {
        self.free_cells().count()
    }

    pub(crate) fn rock_count(&self) -> usize {
        self.rocks.cells().len() - self.free_count()
    }
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Input, ParseError> {
        const HEADER: &str = "the size and the number of rocks (N M)";
        let mut lines = Lines::new(text);
        let header = lines.require(HEADER)?;
        let [size, stated] = header.numbers(HEADER)?;
        InputError::check_size("N", size, MAX_SIZE).map_err(|error| header.error(error))?;
        let input = Input::new(read_board(lines, size, ROCK)?).map_err(|e| header.error(e))?;
        match input.rock_count() {
            found if found == stated => Ok(input),
            found => Err(header.error(format!("M is {stated}, but the rink has {found} rocks"))),
        }
    }
}

#[cfg(feature = "serde")]
grid_core::serde_as_text!(Input);

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rocks.rows(), self.rock_count())?;
        write_board(f, &self.rocks, ROCK)
    }
}
