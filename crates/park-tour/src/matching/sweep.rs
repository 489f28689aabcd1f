//! Solving many closed windows, on several threads.

use super::{gadgets::PortGraph, prices::Prices, window::Window};
use crate::graph::area::ball;
use crate::graph::sides::{Sides, read, write};
use grid_core::{Budget, Grid, Pos};

/// Windows per extra thread that are solved against one state of the sides. A larger batch keeps
/// threads busier, but more of its results are out of date.
const BATCH_PER_THREAD: usize = 24;

/// Sides and prices that closed windows improve.
pub struct Sweep<'a> {
    pub open: &'a Grid<Sides>,
    pub used: &'a mut Grid<Sides>,
    pub prices: &'a mut Prices,
}

impl Sweep<'_> {
    /// For each place, hands `improve_window` the window on its `area` with the present sides, and keeps the
    /// sides that it leaves and the prices that it returns.
    pub fn run<T: Sync>(
        &mut self,
        places: &[T],
        area: impl Fn(&T) -> Vec<Pos> + Sync,
        improve_window: impl Fn(&T, Window, &mut Vec<Sides>, &mut Budget) -> Option<Prices> + Sync,
        budget: &mut Budget,
    ) {
        for batch in places.chunks(1 + BATCH_PER_THREAD * (budget.threads() - 1)) {
            let (open, used, prices) = (self.open, &*self.used, &*self.prices);
            let results = budget.par_map(batch.iter().collect(), |place, budget| {
                let squares = area(place);
                if squares.is_empty() || budget.is_spent() {
                    return None;
                }
                let squares = with_whole_cuts(open, prices, squares);
                let mut window =
                    Window::new(PortGraph::closed(open, used, squares.clone()), budget);
                window.set_prices(prices);
                let before = read(used, &squares);
                let mut after = before.clone();
                let new_prices = improve_window(place, window, &mut after, budget);
                Some((squares, before, after, new_prices.unwrap_or_default()))
            });
            for (squares, before, after, new_prices) in results.into_iter().flatten() {
                // An earlier window of the batch may have changed the sides that this one built on.
                if read(self.used, &squares) == before {
                    write(self.used, &squares, &after);
                    self.prices.discounts.extend(new_prices.discounts);
                    self.prices.cuts.extend(new_prices.cuts);
                }
            }
            if budget.is_spent() {
                return;
            }
        }
    }
}

/// The sorted `squares`, with every priced cut that they touch and the squares round it.
pub fn with_whole_cuts(open: &Grid<Sides>, prices: &Prices, mut squares: Vec<Pos>) -> Vec<Pos> {
    loop {
        let (top, bottom) = (squares[0].row(), squares[squares.len() - 1].row());
        let is_inside = |pos: Pos| squares.binary_search(&pos).is_ok();
        let touches =
            |&pos: &Pos| is_inside(pos) || open[pos].iter().any(|dir| is_inside(pos.step(dir)));
        let mut touched = Vec::new();
        for (cut, _) in prices.priced_cuts() {
            let is_in_rows = cut[0].row() <= bottom + 1 && cut[cut.len() - 1].row() + 1 >= top;
            if is_in_rows && cut.iter().any(touches) {
                touched.extend(cut);
            }
        }
        let mut added = ball(open, &touched, 1);
        added.retain(|&pos| !is_inside(pos));
        if added.is_empty() {
            return squares;
        }
        squares.extend(added);
        squares.sort_unstable();
    }
}
