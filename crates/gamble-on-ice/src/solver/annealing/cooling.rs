//! One cooling. It goes through the game again and again, window by window, and reinserts batches of
//! rocks within each window.
//!
//! Invariant: the loss of every order is worked out exactly, so an error in the prices can only waste
//! a batch.

use super::{batch::Batch, board::Board, window::Window};
use crate::solver::cost;
use crate::solver::order::Order;
use grid_core::{Budget, CellIndex, Rng};
use std::ops::Range;

/// The turns in a window. A rock cannot leave its window, and a step takes time in proportion to it.
const WINDOW_TURNS: Range<usize> = 400..1_600;
/// Setting a window up costs as much as a step, and its prices grow stale with each one.
const STEPS_PER_WINDOW: usize = 8;
/// The first batch has this share of the free cells.
const FIRST_BATCH_SHARE: f64 = 1.0 / 60.0;
/// The batches grow by this factor when one is kept, and shrink by it when one is refused.
const BATCH_GROWTH: f64 = 1.1;
/// A batch may on average lose so many times the temperature more than its prices say.
const TOLERANCE: f64 = 5.0;

pub struct Schedule {
    /// The first and the last, in turns of loss. In between, the temperature falls geometrically.
    pub temperatures: [f64; 2],
    /// How often each rock is reinserted, if the budget allows.
    pub sweeps: usize,
}

/// The best order that the cooling comes across, if the budget allows a step. With an `incumbent`, it
/// reports the better of the two after each window.
pub fn cool(
    board: &mut Board,
    rocks: Vec<CellIndex>,
    schedule: Schedule,
    incumbent: Option<&Order>,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<Order> {
    let batch_sizes = [1.0 + FIRST_BATCH_SHARE * rocks.len() as f64; u16::BITS as usize];
    let mut cooling = Cooling { rocks, schedule, batch_sizes, moves: 0, best: None, rng, budget };
    while cooling.go_through_game(board, incumbent).is_some() {}
    board.lift_rocks(&cooling.rocks);
    cooling.best
}

struct Cooling<'a> {
    rocks: Vec<CellIndex>,
    schedule: Schedule,
    /// By the logarithm of the cells left at a window's start, as fewer have room for fewer rocks.
    batch_sizes: [f64; u16::BITS as usize],
    /// How many rocks have been reinserted.
    moves: usize,
    best: Option<Order>,
    rng: &'a mut Rng,
    budget: &'a mut Budget,
}

/// Each method returns `None` once the cooling is over.
impl Cooling<'_> {
    fn go_through_game(&mut self, board: &mut Board, incumbent: Option<&Order>) -> Option<()> {
        let (mut before, mut lost) = (board.start.clone(), 0.0);
        for (turns, after) in self.cut_into_windows(board)?.into_iter().rev() {
            self.afford(3, &turns, 0)?;
            let rocks = &self.rocks[turns.start..];
            let mut window = Window::new(board, rocks, turns.len(), &before, &after);
            self.keep_if_best(lost + window.loss);
            for _ in 0..STEPS_PER_WINDOW {
                self.step(&mut window, &turns)?;
                self.keep_if_best(lost + window.loss);
            }
            if let Some(incumbent) = incumbent {
                incumbent.clone().or_better(self.best.clone()).report(self.budget);
            }
            if turns.end < self.rocks.len() {
                board.load(&before);
                lost += board.play(&self.rocks[turns.start..], turns.len());
                before = board.values().to_vec();
            }
        }
        board.lift_rocks(&self.rocks);
        Some(())
    }

    /// The turns of each window, and the losses to come after it. The last window comes first.
    fn cut_into_windows(&mut self, board: &mut Board) -> Option<Vec<(Range<usize>, Vec<f32>)>> {
        board.drop_rocks(&self.rocks);
        board.load(&vec![0.0; board.layout.cell_count()]);
        let (mut windows, mut end) = (Vec::new(), self.rocks.len());
        loop {
            // The first window is never a mere remainder, which would hold its rocks too tightly.
            let start = end.saturating_sub(self.rng.range(WINDOW_TURNS));
            let turns = if start < WINDOW_TURNS.start / 4 { 0..end } else { start..end };
            windows.push((turns.clone(), board.values().to_vec()));
            if turns.start == 0 {
                board.lift_rocks(&self.rocks[turns]);
                return Some(windows);
            }
            self.afford(1, &turns, 0)?;
            board.unplay(&self.rocks[turns.start..], turns.len());
            end = turns.start;
        }
    }

    /// Reinserts a batch, and keeps the result unless it loses much more than the prices said.
    fn step(&mut self, window: &mut Window, turns: &Range<usize>) -> Option<()> {
        let temperature = self.temperature()?;
        let size_class = (self.rocks.len() - turns.start).ilog2() as usize;
        let size = self.batch_sizes[size_class];
        let batch = Batch::pick(window.board, &self.rocks[turns.clone()], size as usize, self.rng);
        self.afford(3, turns, batch.turns.len())?;
        self.moves += batch.turns.len();

        let rocks = &mut self.rocks[turns.start..];
        let (changed, expected_rise) = batch.reinsert(window, rocks, temperature, self.rng);
        let tolerated_rise =
            expected_rise.max(0.0) - TOLERANCE * temperature * self.rng.unit().ln();
        let loss = window.loss_of(&changed);
        self.batch_sizes[size_class] = if loss - window.loss <= tolerated_rise {
            rocks.copy_from_slice(&changed);
            window.loss = loss;
            size.min(batch.turns.len() as f64 + 1.0) * BATCH_GROWTH
        } else {
            (size / BATCH_GROWTH).max(1.0)
        };
        Some(())
    }

    fn temperature(&self) -> Option<f64> {
        let Schedule { temperatures: [start, end], sweeps } = self.schedule;
        let progress =
            self.budget.used().max(self.moves as f64 / (sweeps * self.rocks.len()) as f64);
        (progress < 1.0).then(|| start * (end / start).powf(progress))
    }

    /// Pays for so many passes over `turns`, and for pricing so many rocks in them.
    fn afford(&mut self, passes: usize, turns: &Range<usize>, priced: usize) -> Option<()> {
        let pass = cost::pass_nanos(turns.len(), self.rocks.len() - turns.start);
        cost::afford(self.budget, passes * pass + cost::pricing_nanos(turns.len(), priced))
    }

    fn keep_if_best(&mut self, loss: f64) {
        if self.best.as_ref().is_none_or(|best| loss < best.loss) {
            self.best = Some(Order { rocks: self.rocks.clone(), loss });
        }
    }
}
