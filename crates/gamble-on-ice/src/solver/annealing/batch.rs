//! A *batch*: some rocks that lie apart, and are reinserted at once by heat bath. That is, each goes to a
//! random turn that is drawn by its Boltzmann weight.

use super::{board::Board, window::Window};
use grid_core::{CellIndex, Dir, Rng};

/// A rock *influences* the free cells within so many steps of it. A whole line from it counts as fewer
/// steps than that, because the robot slides along it in one turn.
const INFLUENCE_STEPS: usize = 5;
/// Picking gives up after so many draws for each rock that is wanted.
const DRAWS_PER_ROCK: usize = 5;
/// A weight with a lower exponent is too small to count, and `exp` is slow.
const LEAST_EXPONENT: f32 = -12.0;

pub struct Batch {
    /// The turns of its rocks, sorted, and counted from the start of the window.
    pub turns: Vec<usize>,
    /// Per cell, the first of its rocks to influence that cell.
    pub influenced_by: Vec<Option<CellIndex>>,
}

impl Batch {
    /// Up to `size` of a window's `rocks`, but at least one. None is influenced by an earlier pick.
    pub fn pick(board: &Board, rocks: &[CellIndex], size: usize, rng: &mut Rng) -> Batch {
        let size = size.min(rocks.len() / 3).max(1);
        let influenced_by = vec![None; board.layout.cell_count()];
        let mut batch = Batch { turns: Vec::new(), influenced_by };
        for _ in 0..DRAWS_PER_ROCK * size {
            let turn = rng.below(rocks.len());
            if batch.turns.len() < size && batch.influenced_by[rocks[turn]].is_none() {
                batch.turns.push(turn);
                batch.mark_influence(board, rocks[turn]);
            }
        }
        batch.turns.sort_unstable();
        batch
    }

    /// A breadth-first search from the lines through `rock`.
    fn mark_influence(&mut self, board: &Board, rock: CellIndex) {
        let mut queue = vec![(rock, 0)];
        for dir in Dir::ALL {
            queue.extend(
                board.line(rock, dir).zip((1..).map(|steps| steps.min(INFLUENCE_STEPS - 1))),
            );
        }
        let mut visited = 0;
        while let Some(&(cell, steps)) = queue.get(visited) {
            visited += 1;
            if board.is_free(cell) && self.influenced_by[cell].is_none() {
                self.influenced_by[cell] = Some(rock);
                if steps < INFLUENCE_STEPS {
                    queue.extend(Dir::ALL.map(|dir| (board.layout.step(cell, dir), steps + 1)));
                }
            }
        }
    }

    /// `rocks` with those of the batch reinserted, and the rise in the loss that their prices add up to.
    pub fn reinsert(
        &self,
        window: &mut Window,
        rocks: &[CellIndex],
        temperature: f64,
        rng: &mut Rng,
    ) -> (Vec<CellIndex>, f64) {
        let mut others = rocks.to_vec();
        self.turns.iter().rev().for_each(|&turn| _ = others.remove(turn));
        let moved = Vec::from_iter(self.turns.iter().map(|&turn| rocks[turn]));
        let prices = window.prices(&others, &moved, &self.influenced_by);

        let (mut insertions, mut rise) = (Vec::new(), 0.0);
        for (earlier_moved, (&turn, prices)) in self.turns.iter().zip(prices).enumerate() {
            let slot = boltzmann_draw(&prices, temperature as f32, rng);
            rise += f64::from(prices[slot] - prices[turn - earlier_moved]);
            insertions.push((slot, turn));
        }
        insertions.sort_unstable();
        insertions.into_iter().rev().for_each(|(slot, turn)| others.insert(slot, rocks[turn]));
        (others, rise)
    }
}

/// A random index, each with the weight exp(−price ÷ temperature).
fn boltzmann_draw(prices: &[f32], temperature: f32, rng: &mut Rng) -> usize {
    let (least, mut total) = (prices.iter().copied().fold(f32::MAX, f32::min), 0.0);
    let running_total = |price: &f32| {
        let exponent = (least - price) / temperature;
        total += if exponent > LEAST_EXPONENT { exponent.exp() } else { 0.0 };
        total
    };
    let totals: Vec<f32> = prices.iter().map(running_total).collect();
    let drawn = total * rng.unit() as f32;
    totals.partition_point(|&total| total < drawn)
}
