//! The judge. It uses none of the solver's code. The solver and the bound use its `points`, and the
//! solver has it judge starts and finished answers.

use crate::{Input, Output};
use grid_core::{Dir, Grid, Pos, Violation};
use std::fmt;

/// A rule that an answer can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The cell is outside the rink.
    Outside(Pos),
    /// The cell holds a rock, from the start or from an earlier turn.
    Occupied(Pos),
    /// The answer ends, and this free cell is the first that it misses.
    Missing(Pos),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (pos, fault) = match self {
            Rule::Outside(pos) => (pos, "is outside the rink"),
            Rule::Occupied(pos) => (pos, "already holds a rock"),
            Rule::Missing(pos) => (pos, "is still free when the answer ends"),
        };
        write!(f, "cell {} {} {fault}", pos.row(), pos.col())
    }
}

/// The contest's score, equal to the official scorer's to the last bit. Takes O(N⁴) time.
pub fn score(input: &Input, output: &Output) -> Result<i64, Violation<Rule>> {
    Ok(points(play(input, output, |_, _| {})?, output.cells().len()))
}

/// The expected earnings. Tells `on_turn` what probability each rock crushes, and what is then alive.
pub(crate) fn play(
    input: &Input,
    output: &Output,
    mut on_turn: impl FnMut(f64, f64),
) -> Result<f64, Violation<Rule>> {
    check(input, output)?;
    let mut game = Game::new(input);
    let (mut alive, mut earnings) = (1.0, 0.0);
    for &rock in output.cells() {
        game.slide();
        let crushed = game.drop_rock(rock);
        alive -= crushed;
        earnings += alive;
        on_turn(crushed, alive);
    }
    Ok(earnings)
}

/// The score for these expected earnings on a rink with `free` free cells.
pub(crate) fn points(earnings: f64, free: usize) -> i64 {
    (earnings / (free - 1) as f64 * 1e6).round() as i64
}

pub(crate) fn check(input: &Input, output: &Output) -> Result<(), Violation<Rule>> {
    let mut rocks = input.rocks().clone();
    for (step, &pos) in output.cells().iter().enumerate() {
        match rocks.get(pos) {
            None => return Err(Violation::new(step, Rule::Outside(pos))),
            Some(true) => return Err(Violation::new(step, Rule::Occupied(pos))),
            Some(false) => rocks[pos] = true,
        }
    }
    match rocks.positions().find(|&pos| !rocks[pos]) {
        Some(pos) => Err(Violation::new(output.cells().len(), Rule::Missing(pos))),
        None => Ok(()),
    }
}

/// The robot's distribution as the game goes on.
pub(crate) struct Game {
    rocks: Grid<bool>,
    /// Per cell and direction, the row-major index of the cell where a slide stops.
    stops: Vec<[u16; 4]>,
    /// Row-major indices of the free cells, ascending.
    free: Vec<u16>,
    probability: Vec<f64>,
    next: Vec<f64>,
}

impl Game {
    pub(crate) fn new(input: &Input) -> Game {
        let cells = input.rocks().cells().len();
        let mut game = Game {
            rocks: input.rocks().clone(),
            stops: vec![[0; 4]; cells],
            free: Vec::new(),
            probability: vec![0.0; cells],
            next: vec![0.0; cells],
        };
        let share = 1.0 / input.free_count() as f64;
        for pos in input.free_cells() {
            let index = game.index(pos);
            game.probability[index] = share;
            game.free.push(index as u16);
            for dir in Dir::ALL {
                if !game.is_free(pos.step(dir)) {
                    game.stop_at(pos, dir);
                }
            }
        }
        game
    }

    /// The probability that the robot is alive on `pos`.
    pub(crate) fn probability(&self, pos: Pos) -> f64 {
        self.probability[self.index(pos)]
    }

    pub(crate) fn slide(&mut self) {
        // The order of the additions is the official one, so the rounding is too.
        for &cell in &self.free {
            let quarter = std::mem::take(&mut self.probability[cell as usize]) * 0.25;
            if quarter > 0.0 {
                for stop in self.stops[cell as usize] {
                    self.next[stop as usize] += quarter;
                }
            }
        }
        std::mem::swap(&mut self.probability, &mut self.next);
    }

    /// Returns the probability that the rock crushes.
    pub(crate) fn drop_rock(&mut self, pos: Pos) -> f64 {
        let (index, crushed) = (self.index(pos), self.probability(pos));
        self.rocks[pos] = true;
        self.probability[index] = 0.0;
        if let Ok(place) = self.free.binary_search(&(index as u16)) {
            self.free.remove(place);
        }
        for dir in Dir::ALL {
            self.stop_at(pos.step(dir.opposite()), dir);
        }
        crushed
    }

    /// Makes `stop` the end of every slide in `dir` that reaches it.
    fn stop_at(&mut self, stop: Pos, dir: Dir) {
        let mut pos = stop;
        while self.is_free(pos) {
            let index = self.index(pos);
            self.stops[index][dir as usize] = self.index(stop) as u16;
            pos = pos.step(dir.opposite());
        }
    }

    fn is_free(&self, pos: Pos) -> bool {
        self.rocks.get(pos) == Some(&false)
    }

    fn index(&self, pos: Pos) -> usize {
        pos.row() * self.rocks.cols() + pos.col()
    }
}
