//! The search within one component: match it whole, price the flaws, and branch on those left.
//!
//! 1. The cheapest matching gives a bound, and is a route but for its flaws.
//! 2. Each flaw is priced in a small window, and the whole is matched again. This is repeated.
//! 3. The flaws that are left are repaired by branching in small windows, which gives routes.
//! 4. The caller may then prove what those flaws must cost, with the module `proof`.
//!
//! A whole matching takes a little more than linear time, and each flaw about a millisecond. The solver and the
//! bound share this search, so none of its constants affects whether a bound holds, but all affect how tight it is.

pub mod branch;
pub mod component;
#[cfg(feature = "tools")]
pub mod evidence;
pub mod first_matching;
mod flaw_price;
pub mod incumbent;
mod pricing;
mod repair;
pub mod split;

use component::ComponentSearch;
use grid_core::Budget;
use incumbent::Incumbent;
use pricing::price_and_rematch;
use repair::repair_flaws;

/// The first windows in which flaws are repaired reach this far. Each later pass reaches half as far again.
const FIRST_REPAIR_RADIUS: usize = 10;
/// They may take so many branches, which grow in the same way.
const FIRST_BRANCHES: usize = 30;

/// The steps after the first, until the budget is spent or the component is settled.
pub fn finish_search<I: Incumbent>(
    search: &mut ComponentSearch<I>,
    budget: &mut Budget,
    prove: impl Fn(&mut ComponentSearch<I>, &mut Budget),
) {
    if !search.is_matched {
        return;
    }
    price_and_rematch(search, budget);
    let mut route = search.matching.clone();
    let (mut radius, mut branches) = (FIRST_REPAIR_RADIUS, FIRST_BRANCHES);
    while !search.is_over(budget) && !repair_flaws(search, &mut route, radius, branches, budget) {
        if radius == FIRST_REPAIR_RADIUS {
            prove(search, budget);
        }
        (radius, branches) = (radius * 3 / 2, branches * 3 / 2);
    }
}
