//! A *window*: some turns in a row, with the distribution before them and the losses to come after them
//! held fixed. It prices every turn for many of its rocks at once.
//!
//! Those rocks are taken out, which leaves a *slot* before each rock that stays, and one after them all.
//! A forward pass with their cells free gives the distributions, and a backward pass with their cells as
//! rocks gives the losses to come. Moving a rock to the next slot makes it fall a slide later, and the
//! rock between the slots a slide earlier. That changes only the slides along their lines, so the price
//! is a sum of a few products.
//!
//! Invariant: the prices for one rock are exact, up to single precision and `NEGLIGIBLE`. Those for
//! several are as good as the rocks are independent. Tests compare both with the scorer.

use super::board::Board;
use grid_core::CellIndex;
use std::iter::zip;

/// The methods take all the rocks from its start to the end of the game, and leave them free.
pub struct Window<'a> {
    pub board: &'a mut Board,
    turns: usize,
    /// Per cell, the probability as its first rock falls.
    before: &'a [f32],
    /// Per cell, the loss to come as the rock after its last falls.
    after: &'a [f32],
    /// Per cell, the price of delaying its rock by a slide, with no rock taken out.
    usual_delay_prices: Vec<f32>,
    /// What the game loses from the start of the window on.
    pub loss: f64,
}

impl<'a> Window<'a> {
    pub fn new(
        board: &'a mut Board,
        rocks: &[CellIndex],
        turns: usize,
        before: &'a [f32],
        after: &'a [f32],
    ) -> Window<'a> {
        let usual_delay_prices = vec![0.0; before.len()];
        let mut window = Window { board, turns, before, after, usual_delay_prices, loss: 0.0 };
        window.prices(rocks, &[], &[]);
        window.loss = window.board.expected_loss(rocks, before);
        window
    }

    /// What the game would lose from the start of the window on, with its rocks in another order.
    pub fn loss_of(&mut self, rocks: &[CellIndex]) -> f64 {
        self.board.drop_rocks(&rocks[..self.turns]);
        self.board.load(self.after);
        self.board.unplay(rocks, self.turns);
        self.board.expected_loss(rocks, self.before)
    }

    /// Per rock that is `moved` and per slot among the `others`, the loss, less that in the last slot.
    /// With none moved, it records the usual prices of delays.
    pub fn prices(
        &mut self,
        others: &[CellIndex],
        moved: &[CellIndex],
        influenced_by: &[Option<CellIndex>],
    ) -> Vec<Vec<f32>> {
        let board = &mut *self.board;
        let (all, staying) = ([others, moved].concat(), self.turns - moved.len());
        let mut traffic = Vec::with_capacity(staying * (moved.len() + 1));
        board.load(self.before);
        for slot in 0..staying {
            board.crush(others[slot], moved, &mut traffic);
            board.slide(&all[slot + 1..]);
        }

        // The moved rocks leave gaps in the window's turns, which the slots share evenly.
        let turns_per_slot = (self.turns - moved.len().min(1)) as f32 / staying as f32;
        let turns_left = |slot: usize| (all.len() - 1) as f32 - turns_per_slot * slot as f32;
        let mut prices = vec![vec![0.0; staying + 1]; moved.len()];
        board.drop_rocks(moved);
        board.load(self.after);
        for (slot, traffic) in traffic.chunks(moved.len() + 1).enumerate().rev() {
            board.slide_back(&others[slot + 1..]);
            let (passed, left) = (others[slot], [turns_left(slot), turns_left(slot + 1)]);
            let passed_price = board.delay_price(passed, &traffic[moved.len()], left);
            for ((&rock, traffic), prices) in zip(zip(moved, traffic), &mut prices) {
                // Taking a rock out upsets the prices near it, which must not count for the others.
                let is_cause = moved.len() == 1 || influenced_by[passed] == Some(rock);
                let saved = if is_cause { passed_price } else { self.usual_delay_prices[passed] };
                prices[slot] = prices[slot + 1] + saved - board.delay_price(rock, traffic, left);
            }
            if moved.is_empty() {
                self.usual_delay_prices[passed] = passed_price;
            }
            // A moved rock that falls before this slot delays the passed one.
            board.uncrush(passed, if moved.is_empty() { left[0] } else { left[1] });
        }
        board.lift_rocks(moved);
        prices
    }
}
