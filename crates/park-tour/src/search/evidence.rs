//! What a search keeps for its certificate.

use crate::graph::sides::Length;
use crate::matching::{free_border::WindowCost, prices::Prices, window::Window};
use perfect_matching::Duals;

/// What shows, without fixing a side of the whole, that every route which beats the incumbent loses `loss`.
pub struct Evidence {
    pub loss: Length,
    pub prices: Prices,
    pub duals: Duals,
    pub windows: Vec<WindowCost>,
}

impl Evidence {
    pub fn new(loss: Length, whole: &Window, windows: &[WindowCost]) -> Evidence {
        Evidence {
            loss,
            prices: whole.prices.clone(),
            duals: whole.duals(),
            windows: windows.to_vec(),
        }
    }
}

/// If evidence is being kept, replaces it by what proves a larger loss.
pub fn keep(best: &mut Option<Evidence>, loss: Length, whole: &Window, windows: &[WindowCost]) {
    if best.as_ref().is_some_and(|best| loss > best.loss) {
        *best = Some(Evidence::new(loss, whole, windows));
    }
}
