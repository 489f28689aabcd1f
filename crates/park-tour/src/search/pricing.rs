//! Rounds of pricing each flaw in a small window, and matching the whole again.

use super::{component::ComponentSearch, flaw_price::price_flaw, incumbent::Incumbent};
use crate::graph::area::ball;
use crate::graph::sides::{FULL, Sides, read, write};
use crate::matching::sweep::Sweep;
use crate::matching::{flaws::Flaw, window::NANOS_PER_SQUARE};
use grid_core::{Budget, Pos};
use std::collections::HashMap;

/// A flaw is priced in a window that reaches this far from it, times the number of its pricings.
const PRICING_RADIUS: usize = 12;
/// It never reaches further than this.
const MAX_PRICING_RADIUS: usize = 36;
/// It reaches this far from the differences by which whole matchings have brought the flaw back.
const TRAIL_RADIUS: usize = 2;
/// A square is priced this many times before its window follows those differences.
const PRICINGS_WITHOUT_TRAIL: usize = 3;
/// A longer difference is not worth a window.
const MAX_TRAIL: usize = 4_000;
/// A larger stray piece gets no price, as every window that it touched would have to hold it.
pub const MAX_CUT: usize = 2_000;
/// Passes over the flaws between whole matchings. Removing one flaw often uncovers another.
const SWEEPS_PER_ROUND: usize = 2;
/// A flaw that comes back more often than this is left to branching.
const MAX_PRICINGS: usize = 12;
/// Pricing may take this share of the time after the first matching.
const PRICING_SHARE: f64 = 0.8;
/// The second whole matching takes about this share of the time of the first.
const REMATCHING_SHARE: f64 = 0.6;
/// With more flaws than this, as in a regular pattern, each lies in the others' way.
const MAX_FLAWS: usize = 20_000;

/// What has been done about one flaw.
#[derive(Default)]
struct History {
    pricings: usize,
    /// The squares of the differences by which whole matchings have brought it in.
    trail: Vec<Pos>,
    /// For a single square, its states before and after those differences.
    states: Vec<Sides>,
}

impl History {
    /// A window along the trail is exact but slow, so a square first tries avoiding its states.
    fn needs_trail(&self, flaw: &Flaw) -> bool {
        flaw.len() > 1 || self.pricings > PRICINGS_WITHOUT_TRAIL
    }
}

type Histories = HashMap<Flaw, History>;

/// Goes on while there are flaws to price, and the time to match again.
pub fn price_and_rematch(search: &mut ComponentSearch<impl Incumbent>, budget: &mut Budget) {
    let held_back = budget.left() * (1.0 - PRICING_SHARE);
    let mut rematching_seconds = REMATCHING_SHARE * search.matching_seconds;
    let histories = &mut Histories::new();
    while search.is_matched && budget.left() > held_back {
        budget.with_share(PRICING_SHARE, |budget| {
            for _ in 0..SWEEPS_PER_ROUND {
                if search.is_over(budget) || !price_flaws(search, histories, budget) {
                    break;
                }
                search.is_matched = false;
            }
        });
        if search.is_matched || budget.left() < rematching_seconds {
            return;
        }
        let started = budget.elapsed();
        search.is_matched = search.whole.solve(search.most() - search.incumbent.length(), budget);
        rematching_seconds = budget.elapsed() - started;
        search.prove_loss(search.whole.lower_bound);
        #[cfg(feature = "tools")]
        super::evidence::keep(&mut search.evidence, search.whole.lower_bound, &search.whole, &[]);
        if search.is_matched {
            let (matched, before) = (search.whole.matched_sides(budget), search.matching.clone());
            let differences = search.whole.adopt_cheaper(&mut search.matching, &matched);
            remember(search, histories, differences, &before);
            search.offer(&search.matching.clone(), budget);
        }
    }
}

/// Prices each flaw in its own window. Returns false if there was none to price.
fn price_flaws(
    search: &mut ComponentSearch<impl Incumbent>,
    histories: &mut Histories,
    budget: &mut Budget,
) -> bool {
    budget.charge(NANOS_PER_SQUARE * search.matching.len());
    let mut flaws = search.whole.flaws(&search.matching).all();
    let largest_cut = MAX_CUT.min((search.incumbent.length() / FULL) as usize);
    flaws.retain(|flaw| {
        let history = histories.entry(flaw.clone()).or_default();
        history.pricings += 1;
        history.pricings <= MAX_PRICINGS && flaw.len() <= largest_cut
    });
    if flaws.is_empty() || flaws.len() > MAX_FLAWS {
        return false;
    }
    let (open, used) = (search.open, &mut *search.used);
    let area = |flaw: &Flaw| {
        let history = &histories[flaw];
        let radius = MAX_PRICING_RADIUS.min(PRICING_RADIUS * history.pricings);
        let centre = ball(open, flaw, radius - TRAIL_RADIUS);
        let trail = if history.needs_trail(flaw) { &history.trail[..] } else { &[] };
        ball(open, &[&centre, trail].concat(), TRAIL_RADIUS)
    };
    let price = |flaw: &Flaw, window, sides: &mut Vec<Sides>, budget: &mut _| {
        let history = &histories[flaw];
        let seen = if history.needs_trail(flaw) { &[] } else { &history.states[..] };
        price_flaw(flaw, seen, window, sides, budget)
    };
    write(used, &search.whole.ports.squares, &search.matching);
    Sweep { open, used, prices: &mut search.prices }.run(&flaws, area, price, budget);
    search.matching = read(used, &search.whole.ports.squares);
    search.whole.set_prices(&search.prices);
    true
}

/// Adds each difference from the matching `before` to the histories of the flaws that it touches.
fn remember(
    search: &ComponentSearch<impl Incumbent>,
    histories: &mut Histories,
    mut differences: Vec<Vec<Pos>>,
    before: &[Sides],
) {
    differences.retain(|difference| difference.len() <= MAX_TRAIL);
    for flaw in search.whole.flaws(&search.matching).all() {
        let touches = |all: &&Vec<Pos>| flaw.iter().any(|pos| all.binary_search(pos).is_ok());
        let trail: Vec<Pos> = differences.iter().filter(touches).flatten().copied().collect();
        let square = search.whole.ports.index(flaw[0]);
        let history = histories.entry(flaw).or_default();
        history.trail.extend(trail);
        history.states.extend([before[square], search.matching[square]]);
    }
}
