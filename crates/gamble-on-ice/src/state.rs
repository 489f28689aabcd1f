//! The game, one rock at a time. The scorer plays it too, so these are the only rules.

use crate::{Input, Output, Rule, rules::points};
use grid_core::{Dir, Grid, Pos};

/// A game in which the robot has slid, and the next rock is about to fall. To try a rock, clone the state.
///
/// ```
/// use gamble_on_ice::{Pos, State};
/// let mut state = State::new(&"3 6\n...\n###\n###".parse()?);
/// // Half of the slides move the robot, and those end at a wall.
/// assert_eq!(state.probability(Pos::new(0, 1)), 1.0 / 6.0);
/// while let Some(pos) = state.legal_steps().last() {
///     state.apply(pos)?;
/// }
/// assert!(state.is_finished() && state.output().cells().len() == 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    rocks: Grid<bool>,
    dropped: Vec<Pos>,
    /// Per cell and direction, the row-major index of the cell where a slide stops.
    stops: Vec<[u16; 4]>,
    /// Row-major indices of the free cells, ascending.
    free: Vec<u16>,
    probability: Vec<f64>,
    /// Scratch space for a slide. It is all 0 in between.
    next: Vec<f64>,
    survival: f64,
    /// The expected number of turns survived so far.
    pub(crate) earnings: f64,
}

impl State {
    /// The first turn.
    pub fn new(input: &Input) -> State {
        let cells = input.rocks().cells().len();
        let mut state = State {
            rocks: input.rocks().clone(),
            dropped: Vec::new(),
            stops: vec![[0; 4]; cells],
            free: Vec::new(),
            probability: vec![0.0; cells],
            next: vec![0.0; cells],
            survival: 1.0,
            earnings: 0.0,
        };
        let share = 1.0 / input.free_count() as f64;
        for pos in input.free_cells() {
            let index = state.index(pos);
            state.probability[index] = share;
            state.free.push(index as u16);
            for dir in Dir::ALL.into_iter().filter(|&dir| !input.is_free(pos.step(dir))) {
                state.stop_at(pos, dir);
            }
        }
        state.slide();
        state
    }

    /// The free cells, in row-major order.
    pub fn legal_steps(&self) -> impl Iterator<Item = Pos> + use<'_> {
        self.free.iter().map(|&index| self.pos(index))
    }

    /// Drops a rock, and lets the robot slide for the next turn. That is one pass over the free cells.
    /// An illegal step changes nothing.
    pub fn apply(&mut self, pos: Pos) -> Result<(), Rule> {
        match self.rocks.get_mut(pos) {
            None => return Err(Rule::Outside(pos)),
            Some(true) => return Err(Rule::Occupied(pos)),
            Some(is_rock) => *is_rock = true,
        }
        let index = self.index(pos);
        self.survival -= std::mem::take(&mut self.probability[index]);
        self.earnings += self.survival;
        self.dropped.push(pos);
        self.free.remove(self.free.partition_point(|&other| usize::from(other) < index));
        for dir in Dir::ALL {
            self.stop_at(pos.step(dir.opposite()), dir);
        }
        self.slide();
        Ok(())
    }

    /// The probability that the robot is alive and stops on `pos` this turn, which a rock there would
    /// crush. It is 0 on a rock, and outside the rink.
    pub fn probability(&self, pos: Pos) -> f64 {
        if self.is_free(pos) { self.probability[self.index(pos)] } else { 0.0 }
    }

    /// Where a robot on `pos` stops if it slides in `dir`, in constant time. There is no such cell if `pos` is
    /// a rock or outside the rink.
    pub fn slide_end(&self, pos: Pos, dir: Dir) -> Option<Pos> {
        self.is_free(pos).then(|| self.pos(self.stops[self.index(pos)][dir as usize]))
    }

    /// The probability that the robot is alive.
    pub fn survival(&self) -> f64 {
        // Rounding errors can take it just below 0 in the last turn.
        self.survival.max(0.0)
    }

    /// Where the rocks are now.
    pub fn rocks(&self) -> &Grid<bool> {
        &self.rocks
    }

    /// The points earned so far, which are the contest's score once the game is finished.
    pub fn score(&self) -> i64 {
        points(self.earnings, self.dropped.len() + self.free.len())
    }

    /// Whether every cell holds a rock.
    pub fn is_finished(&self) -> bool {
        self.free.is_empty()
    }

    /// The rocks dropped so far.
    pub fn output(&self) -> Output {
        self.dropped.clone().into()
    }

    fn slide(&mut self) {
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

    fn pos(&self, index: u16) -> Pos {
        let cols = self.rocks.cols() as u16;
        Pos::new((index / cols).into(), (index % cols).into())
    }

    fn index(&self, pos: Pos) -> usize {
        pos.row() * self.rocks.cols() + pos.col()
    }
}
