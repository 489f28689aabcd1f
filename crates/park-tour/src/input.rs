//! The park.

use grid_core::text::{Lines, read_board, write_board};
use grid_core::{Dir, Grid, InputError, ParseError, Pos};
use std::{fmt, str::FromStr};

pub(crate) const MAX_SIZE: usize = 2_600;
const TREE: char = '*';

/// A square park of at most 2,600 × 2,600 that has a closed route.
///
/// ```
/// use park_tour::Input;
/// assert!("2\n..\n..\n".parse::<Input>().is_ok());
/// assert!("2\n.*\n..\n".parse::<Input>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    trees: Grid<bool>,
    free_count: usize,
    /// The proof that there is a route, and the answer when there is no time for a better one.
    any_route: Vec<Pos>,
}

impl Input {
    /// A park with a tree wherever `trees` is `true`.
    pub fn new(trees: Grid<bool>) -> Result<Input, InputError> {
        InputError::check_square(trees.rows(), trees.cols(), MAX_SIZE)?;
        let any_route = find_cycle(&trees)
            .ok_or_else(|| InputError::NoAnswer("the park has no closed route".into()))?;
        let free_count = trees.cells().iter().filter(|&&tree| !tree).count();
        Ok(Input { trees, free_count, any_route })
    }

    /// Where the trees are.
    pub fn trees(&self) -> &Grid<bool> {
        &self.trees
    }

    pub(crate) fn is_free(&self, pos: Pos) -> bool {
        self.trees.get(pos) == Some(&false)
    }

    pub(crate) fn free_count(&self) -> usize {
        self.free_count
    }

    /// Some legal route, which a local search can start from. It is usually very short.
    pub fn any_route(&self) -> &[Pos] {
        &self.any_route
    }
}

/// Searches depth first until a step lands on the current path.
fn find_cycle(trees: &Grid<bool>) -> Option<Vec<Pos>> {
    let mut closed = trees.clone();
    let mut on_path = Grid::filled(trees.rows(), trees.cols(), false);
    for start in trees.positions() {
        let mut path = if closed[start] { continue } else { vec![start] };
        while let Some(&pos) = path.last() {
            on_path[pos] = true;
            let parent = path.iter().nth_back(1).copied();
            let onward = Dir::ALL.map(|dir| pos.step(dir));
            let mut onward = onward.into_iter().filter(|&next| Some(next) != parent);
            if let Some(met) = onward.clone().find(|&next| on_path.get(next) == Some(&true)) {
                return Some(path.into_iter().skip_while(|&earlier| earlier != met).collect());
            }
            match onward.find(|&next| closed.get(next) == Some(&false)) {
                Some(next) => path.push(next),
                None => {
                    (closed[pos], on_path[pos]) = (true, false);
                    path.pop();
                }
            }
        }
    }
    None
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Input, ParseError> {
        const HEADER: &str = "the size (n)";
        let mut lines = Lines::new(text);
        let header = lines.require(HEADER)?;
        let [size] = header.numbers(HEADER)?;
        InputError::check_size("n", size, MAX_SIZE).map_err(|error| header.error(error))?;
        Input::new(read_board(lines, size, TREE)?).map_err(|error| header.error(error))
    }
}

#[cfg(feature = "serde")]
grid_core::serde_as_text!(Input);

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.trees.rows())?;
        write_board(f, &self.trees, TREE)
    }
}
