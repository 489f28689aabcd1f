//! An answer as moves, and the levels on which they end.

use crate::{Input, Output, Rule, State};
use crate::{relaxation::flow, rules::points};
use grid_core::{Grid, Pos, Violation};
use std::fmt;

/// The table of levels has this many rows at most.
const BANDS: usize = 10;

/// Where an answer's moves go. It prints as a summary and a table of the levels.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// 100,000 less the moves.
    pub score: i64,
    /// The number of moves.
    pub moves: usize,
    /// Every level from 1 up to the tallest.
    pub levels: Vec<Level>,
    /// The cells of each move.
    pub paths: Paths,
    #[cfg_attr(feature = "serde", serde(skip))]
    heights: Grid<u16>,
}

/// The moves whose last step lowers a cell from one height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Level {
    /// That height.
    pub level: usize,
    /// How many moves end here.
    pub moves: usize,
    /// No finished answer has fewer, by the flow for this level alone. [`bound`](crate::bound) also weighs
    /// the levels together, so it can prove more moves than these add up to.
    pub fewest: usize,
}

/// The moves in order, each a path of neighbouring cells.
///
/// It serialises as lists of `[row, col]` that count from 1, as answers do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paths {
    // All paths share one list, as a board can have ten million of them.
    cells: Vec<Pos>,
    /// Where each path starts in `cells`, and then where the last one ends.
    starts: Vec<usize>,
}

impl Paths {
    /// Splits steps into moves, unless one is illegal.
    pub(crate) fn new(input: &Input, steps: &[Pos]) -> Result<Paths, Violation<Rule>> {
        let (mut state, mut starts) = (State::new(input), Vec::new());
        for (step, &pos) in steps.iter().enumerate() {
            state.apply(pos).map_err(|rule| Violation::new(step, rule))?;
            starts.resize(state.moves(), step);
        }
        starts.push(steps.len());
        Ok(Paths { cells: steps.to_vec(), starts })
    }

    /// The cells of each move, with rows and columns counted from 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Pos]> {
        self.starts.windows(2).map(|pair| &self.cells[pair[0]..pair[1]])
    }

    /// Each move, with the height that it leaves on its last cell, which is the index of its level.
    pub(crate) fn with_height_left(&self, input: &Input) -> impl Iterator<Item = (&[Pos], usize)> {
        let mut heights = input.heights().clone();
        self.iter().map(move |path| {
            path.iter().for_each(|&pos| heights[pos] -= 1);
            (path, usize::from(heights[path[path.len() - 1]]))
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Paths {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let from_one = |pos: &Pos| [pos.row() + 1, pos.col() + 1];
        serializer.collect_seq(self.iter().map(|path| Vec::from_iter(path.iter().map(from_one))))
    }
}

/// The answer's moves, or the first rule that it breaks. It may be unfinished.
///
/// ```
/// let explanation = mountain_game::explain(&"2 1".parse()?, &"1 1  1 2  1 1".parse()?)?;
/// assert_eq!(Vec::from_iter(explanation.paths.iter().map(<[_]>::len)), [2, 1]);
/// assert_eq!((explanation.levels[0].moves, explanation.levels[0].fewest), (2, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
    let paths = Paths::new(input, output.cells())?;
    let fewest = flow::fewest_ends(input).into_iter().enumerate().skip(1);
    let mut levels =
        Vec::from_iter(fewest.map(|(level, fewest)| Level { level, moves: 0, fewest }));
    for (_, height_left) in paths.with_height_left(input) {
        levels[height_left].moves += 1;
    }
    let moves = paths.iter().len();
    Ok(Explanation { score: points(moves), moves, levels, paths, heights: input.heights().clone() })
}

impl Explanation {
    /// The heights after so many lowerings, or `None` if the answer has fewer.
    pub fn heights_after(&self, steps: usize) -> Option<Grid<u16>> {
        let mut heights = self.heights.clone();
        self.paths.cells.get(..steps)?.iter().for_each(|&pos| heights[pos] -= 1);
        Some(heights)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, blocks) = (self.moves, self.paths.cells.len());
        let longest = self.paths.iter().map(<[Pos]>::len).max().unwrap_or(0);
        let mean = blocks as f64 / moves.max(1) as f64;
        writeln!(f, "Score:  {}", self.score)?;
        writeln!(f, "Moves:  {moves}")?;
        writeln!(f, "Blocks: {blocks}, {mean:.1} a move and {longest} in the longest")?;

        writeln!(
            f,
            "\nMoves by the level on which they end, and the fewest that could end there:"
        )?;
        writeln!(f, "   levels     moves    fewest    excess")?;
        let mut row = |name: &str, levels: &[Level]| {
            let moves: usize = levels.iter().map(|level| level.moves).sum();
            let fewest: usize = levels.iter().map(|level| level.fewest).sum();
            writeln!(f, "{name:>9} {moves:>9} {fewest:>9} {:>9}", moves as i64 - fewest as i64)
        };
        for band in self.levels.chunks(self.levels.len().div_ceil(BANDS).max(1)) {
            let (lowest, highest) = (band[0].level, band[band.len() - 1].level);
            let name =
                if lowest < highest { format!("{lowest}-{highest}") } else { lowest.to_string() };
            row(&name, band)?;
        }
        row("all", &self.levels)?;
        writeln!(
            f,
            "The gap can be less than the excess, as it also allows for what the levels cost together."
        )
    }
}
