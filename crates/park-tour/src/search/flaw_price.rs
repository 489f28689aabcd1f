//! Choosing the price that removes one flaw, by solving a small closed window round it a few times.
//!
//! Nothing here has to be right for the bound to hold: any discount will do, and any price of a cut
//! up to its highest. A poor choice only leaves a flaw.

use crate::graph::sides::{Length, Sides};
use crate::matching::gadgets::{Discount, UNDERCHARGE};
use crate::matching::prices::{Cut, Prices};
use crate::matching::window::{INFINITE, Window};
use crate::matching::{flaws::Flaw, port::Port};
use grid_core::{Budget, Dir, Pos};

/// A state that costs this much more than the cheapest is taken to be out of reach.
const MAX_EXCESS: Length = 580;
/// Solves for the price of one cut. Three nearly always find it.
const MAX_CUT_PROBES: usize = 6;
/// How far a cut's price lies above the lowest that works.
const CUT_PRICE_MARGIN: Length = 16;
/// One state of each complementary pair that can bear the discount.
const DISCOUNTABLE: [Sides; 3] = [Sides::NONE, Sides(0b0011), Sides(0b1001)];

/// What the cheapest matching with some number of crossings costs, as a function of a cut's price.
struct CostLine {
    at_no_price: Length,
    slope: Length,
}

/// Prices `flaw` if the sides of its window still have it, and makes them a cheapest matching again.
pub fn price_flaw(
    flaw: &Flaw,
    seen: &[Sides],
    mut window: Window,
    sides: &mut [Sides],
    budget: &mut Budget,
) -> Option<Prices> {
    let flaws = window.flaws(sides);
    if flaws.squares.contains(flaw) {
        price_square(&mut window, flaw[0], seen, budget);
    } else if flaws.strays.contains(flaw) {
        add_cut(&mut window, flaw, sides);
        price_cut(&mut window, flaw, budget);
    } else if flaws.cuts.contains(flaw) {
        price_cut(&mut window, flaw, budget);
    } else {
        return None;
    }
    if window.solve(INFINITE, budget) {
        window.adopt_cheaper(sides, &window.matched_sides(budget));
    }
    Some(window.prices)
}

/// Moves a square's discount to the pair of states that is furthest from being chosen. The
/// `seen` states count as chosen, since the whole park may reach them in ways that the window cannot.
fn price_square(window: &mut Window, pos: Pos, seen: &[Sides], budget: &mut Budget) {
    let square = window.ports.index(pos);
    window.solve(INFINITE, budget);
    // No state need be costed further than this, as it can then bear any discount.
    let cutoff = window.lower_bound + UNDERCHARGE + MAX_EXCESS;
    let mut costs = [cutoff; 16];
    for state in (0..16).map(Sides).filter(|state| !state.is_odd()) {
        force(window, square, Some(state));
        window.solve(cutoff, budget);
        costs[usize::from(state.0)] = window.lower_bound.min(cutoff);
    }
    force(window, square, None);

    let least = costs.into_iter().min().unwrap_or(0);
    seen.iter().for_each(|state| costs[usize::from(state.0)] = least);
    let excesses = |state: Sides| {
        [state, state ^ Sides::ALL]
            .map(|state| (costs[usize::from(state.0)] - least).min(MAX_EXCESS))
    };
    let room = |&state: &Sides| excesses(state).iter().sum::<Length>();
    let state = DISCOUNTABLE.into_iter().max_by_key(room).unwrap_or_default();
    let [own, complement] = excesses(state);
    let amount = if own + complement > UNDERCHARGE {
        // Neither state becomes the cheapest if each bears a share in proportion to its excess.
        (UNDERCHARGE * own + (own + complement) / 2) / (own + complement)
    } else {
        // One must, and it then undercuts the truth least if both cost the same.
        (UNDERCHARGE + own - complement) / 2
    };
    window.set_discount(pos, Discount { state, amount: amount as i16 });
}

/// Fixes or frees all sides of a square. Its neighbours keep their discounts.
fn force(window: &mut Window, square: usize, state: Option<Sides>) {
    for dir in Dir::ALL {
        window.ports.fix(Port::new(square, dir), state.map(|state| state.has(dir)));
    }
    window.reweigh(square);
}

/// Makes a cut of a stray piece of `sides`, or gives its cut that loop if it is longer.
fn add_cut(window: &mut Window, stray: &[Pos], sides: &[Sides]) {
    let loop_sides = stray.iter().map(|&pos| sides[window.ports.index(pos)]).collect();
    let new = Cut { loop_sides, price: 0 };
    let cut = window.prices.cuts.entry(stray.to_vec()).or_insert(new.clone());
    if new.highest_price() > cut.highest_price() {
        cut.loop_sides = new.loop_sides;
    }
}

/// Finds the price of a cut at which the cheapest matching costs most, by Kelley's method.
///
/// That cost is concave in the price. Each solve gives a line that lies above it, and the next
/// price is the best under all the lines so far.
fn price_cut(window: &mut Window, squares: &[Pos], budget: &mut Budget) {
    let mut lines = Vec::new();
    for _ in 0..MAX_CUT_PROBES {
        if !window.solve(INFINITE, budget) {
            return;
        }
        let cut = &window.prices.cuts[squares];
        let slope = 2 - window.crossings(squares, &window.matched_sides(budget));
        lines.push(CostLine { at_no_price: window.lower_bound - slope * cut.price, slope });
        let price = best_price(&lines, cut.highest_price());
        if price == cut.price {
            return;
        }
        window.set_cut_price(squares, price);
    }
}

/// A price up to `highest` at which the lowest of `lines` is highest.
///
/// Where there is a range of them, the cut is crossed exactly twice inside it, but ties at its ends.
/// The choice is near the low end, because a window overrates what joining up costs.
fn best_price(lines: &[CostLine], highest: Length) -> Length {
    let cost = |price| lines.iter().map(|line| line.at_no_price + line.slope * price).min();
    let first_price_where = |has_stopped: &dyn Fn(Length) -> bool| {
        let (mut low, mut high) = (0, highest);
        while low < high {
            let middle = (low + high) / 2;
            if has_stopped(middle) { high = middle } else { low = middle + 1 }
        }
        low
    };
    let low_end = first_price_where(&|price| cost(price + 1) <= cost(price));
    let high_end = first_price_where(&|price| cost(price + 1) < cost(price));
    low_end + ((high_end - low_end) / 2).min(CUT_PRICE_MARGIN)
}
