//! The rink as a table of where each slide stops. Unlike `Rink`, it can take a rock back cheaply.
//!
//! It holds one number for each cell. Going forward through a game, that is the probability of the
//! robot. Going backward, it is the *loss to come* for a robot there. At any turn, the products of the
//! two add up to all that the rest of the game loses.
//!
//! A turn takes time linear in the free cells. The methods take them as `rocks`, in the order in
//! which they will fall.

use crate::solver::chain::{kernel::FLOOR, rink::Rink, simulation::NEGLIGIBLE};
use grid_core::{CellIndex, Dir, PaddedLayout};
use std::mem::{swap, take};
use std::ops::{Index, IndexMut};

/// A value for each cell. It has room for every 16-bit index, so that it needs no bounds checks.
struct Table<T>(Box<[T; 1 << 16]>);

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        Table(vec![T::default(); 1 << 16].try_into().ok().expect("the length is right"))
    }
}

impl<T> Index<CellIndex> for Table<T> {
    type Output = T;

    fn index(&self, cell: CellIndex) -> &T {
        &self.0[usize::from(cell.index() as u16)]
    }
}

impl<T> IndexMut<CellIndex> for Table<T> {
    fn index_mut(&mut self, cell: CellIndex) -> &mut T {
        &mut self.0[usize::from(cell.index() as u16)]
    }
}

/// The probability that slides through a cell, unless it is a rock.
#[derive(Clone, Copy)]
pub struct Traffic {
    on_cell: f32,
    /// Per direction, on the free cells in a line from it.
    in_line: [f32; 4],
}

pub struct Board {
    pub layout: PaddedLayout,
    is_free: Table<bool>,
    /// Per free cell and direction, the index of the cell on which a slide stops.
    stops: Table<[u16; 4]>,
    now: Table<f32>,
    next: Table<f32>,
    /// Per cell, the probability as the first rock of the game falls.
    pub start: Vec<f32>,
}

impl Board {
    pub fn new(rink: &Rink) -> Board {
        let (is_free, stops, now, next, start) = Default::default();
        let mut board = Board { layout: rink.layout, is_free, stops, now, next, start };
        let rocks = Vec::from_iter(rink.free_cells());
        board.lift_rocks(&rocks);
        rocks.iter().for_each(|&rock| board.now[rock] = 1.0 / rocks.len() as f32);
        board.slide(&rocks);
        board.start = board.values().to_vec();
        board
    }

    pub fn is_free(&self, cell: CellIndex) -> bool {
        self.is_free[cell]
    }

    /// The number on each cell.
    pub fn values(&self) -> &[f32] {
        &self.now.0[..self.layout.cell_count()]
    }

    pub fn load(&mut self, values: &[f32]) {
        self.now.0[..values.len()].copy_from_slice(values);
        self.next.0[..values.len()].fill(0.0);
    }

    pub fn drop_rocks(&mut self, rocks: &[CellIndex]) {
        for &rock in rocks {
            self.is_free[rock] = false;
            for dir in Dir::ALL {
                let behind = self.layout.step(rock, dir.opposite());
                self.set_stop(behind, dir, behind);
            }
        }
    }

    pub fn lift_rocks(&mut self, rocks: &[CellIndex]) {
        for &rock in rocks {
            self.is_free[rock] = true;
            for dir in Dir::ALL {
                self.set_stop(rock, dir, self.stop_if_free(rock, dir));
            }
        }
    }

    /// Where a slide from `cell` would stop if it were free.
    fn stop_if_free(&self, cell: CellIndex, dir: Dir) -> CellIndex {
        let ahead = self.layout.step(cell, dir);
        if self.is_free[ahead] { cell_at(self.stops[ahead][dir as usize]) } else { cell }
    }

    /// Sets where slides in `dir` stop, for `cell` and the free cells in a line behind it.
    fn set_stop(&mut self, mut cell: CellIndex, dir: Dir, stop: CellIndex) {
        while self.is_free[cell] {
            self.stops[cell][dir as usize] = stop.index() as u16;
            cell = self.layout.step(cell, dir.opposite());
        }
    }

    /// Moves the probabilities on by one slide.
    pub fn slide(&mut self, rocks: &[CellIndex]) {
        let Board { now, next, stops, .. } = self;
        for &cell in rocks {
            let probability = take(&mut now[cell]);
            if probability > NEGLIGIBLE {
                stops[cell].into_iter().for_each(|stop| next[cell_at(stop)] += 0.25 * probability);
            }
        }
        swap(now, next);
    }

    /// Moves the losses to come back by one slide.
    pub fn slide_back(&mut self, rocks: &[CellIndex]) {
        let Board { now, next, stops, .. } = self;
        for &cell in rocks {
            let [a, b, c, d] = stops[cell].map(|stop| now[cell_at(stop)]);
            next[cell] = 0.25 * ((a + b) + (c + d)) + FLOOR;
        }
        swap(now, next);
    }

    /// Takes back a rock that costs a robot under it so many turns.
    pub fn uncrush(&mut self, rock: CellIndex, turns_left: f32) {
        self.lift_rocks(&[rock]);
        self.now[rock] = turns_left;
    }

    /// Drops the first `turns` of `rocks`, each followed by a slide, and returns their loss.
    pub fn play(&mut self, rocks: &[CellIndex], turns: usize) -> f64 {
        let mut loss = 0.0;
        for turn in 0..turns {
            let later = &rocks[turn + 1..];
            self.drop_rocks(&[rocks[turn]]);
            loss += f64::from(take(&mut self.now[rocks[turn]])) * later.len() as f64;
            self.slide(later);
        }
        loss
    }

    /// Takes back the first `turns` of `rocks`, and works out the losses to come before them.
    pub fn unplay(&mut self, rocks: &[CellIndex], turns: usize) {
        for turn in (0..turns).rev() {
            let later = &rocks[turn + 1..];
            self.slide_back(later);
            self.uncrush(rocks[turn], later.len() as f32);
        }
    }

    /// Going backward, what the rest of the game loses if the robot has these `probabilities`.
    pub fn expected_loss(&self, rocks: &[CellIndex], probabilities: &[f32]) -> f64 {
        rocks.iter().map(|&cell| f64::from(probabilities[cell] * self.now[cell])).sum()
    }

    pub fn loss_of_game(&mut self, rocks: &[CellIndex]) -> f64 {
        self.drop_rocks(rocks);
        self.unplay(rocks, rocks.len());
        self.expected_loss(rocks, &self.start)
    }

    /// The free cells in a line from `cell`.
    pub fn line(&self, mut cell: CellIndex, dir: Dir) -> impl Iterator<Item = CellIndex> + '_ {
        std::iter::from_fn(move || {
            cell = self.layout.step(cell, dir);
            self.is_free[cell].then_some(cell)
        })
    }

    /// Going forward, drops `rock`. Records the traffic of each of the free cells that are `watched`, and
    /// then of the rock, as if they were all rocks.
    pub fn crush(&mut self, rock: CellIndex, watched: &[CellIndex], traffic: &mut Vec<Traffic>) {
        self.drop_rocks(&[rock]);
        watched.iter().for_each(|&cell| self.is_free[cell] = false);
        for &cell in watched.iter().chain([&rock]) {
            let mut in_line = [0.0; 4];
            for dir in Dir::ALL {
                self.line(cell, dir).for_each(|cell| in_line[dir as usize] += self.now[cell]);
            }
            traffic.push(Traffic { on_cell: self.now[cell], in_line });
        }
        watched.iter().for_each(|&cell| self.is_free[cell] = true);
        self.now[rock] = 0.0;
    }

    /// Going backward, how much more `traffic` loses if `rock` falls after the slide, and not before it.
    /// `left` holds the turns that a crushed robot loses in those two cases, the earlier first.
    #[inline]
    pub fn delay_price(&self, rock: CellIndex, traffic: &Traffic, left: [f32; 2]) -> f32 {
        let [left_before, left_after] = left;
        let mut price = 0.0;
        for from in Dir::ALL {
            let stop = self.stop_if_free(rock, from.opposite());
            let passing = if stop == rock { left_after } else { self.now[stop] };
            let blocked = self.now[self.layout.step(rock, from)];
            price += traffic.in_line[from as usize] * (passing - blocked);
            price += traffic.on_cell * (passing - left_before);
        }
        0.25 * price
    }
}

fn cell_at(index: u16) -> CellIndex {
    CellIndex::new(index.into())
}
