//! Proving what the flaws of a matching cost: branch and bound on the whole component, with `windows` in every
//! branch. `solve_for_contest` does without this.
//!
//! The cheapest way round some flaws is a cycle across the whole park, which no window sees. So the whole
//! matching branches on the flaw whose window proves least of what its repair costs.
//!
//! **Why the bound holds.** Take a route that beats the incumbent.
//!
//! 1. It agrees with the fixed sides of some branch that is still open or has been cut off, because a
//!    `split` leaves out no such route.
//! 2. That branch has dropped the price of each cut whose loop it rules out. So the loops that `prices` adds
//!    to the route agree with the branch too, and give a matching of it that costs no more than the route loses.
//! 3. A branch is a matching problem of its own, whose fixed sides only remove edges. So `free_border` applies
//!    to it, with its own duals. Its windows have the same sides fixed, and thus the same edges.
//! 4. Hence the route loses at least the branch's cheapest matching plus the gains of its windows. It is
//!    also in every branch above, and may be given the highest of their bounds.
//!
//! A branch is cut off only when its bound leaves no route that beats the incumbent. If none stays open,
//! there is no such route. Each branch costs a repair of the whole matching and its windows, and there can
//! be exponentially many. It is tested against brute force and against the dynamic programming.

#[cfg(feature = "tools")]
pub mod certificate;
#[cfg(test)]
mod tests;
pub mod windows;

use crate::matching::window::Window;
use crate::search::branch::{Task, Tightened, branch_and_bound_with};
use crate::search::finish_search;
use crate::search::{component::ComponentSearch, incumbent::Incumbent};
use grid_core::Budget;
use windows::{ProofLimits, Prover};

/// With more flaws than this for each million squares, the windows of a proof would all run together.
const MAX_PROVABLE_FLAWS_PER_MILLION: usize = 600;
/// The first windows would cover a smaller component, so it is left to one search tree.
const MIN_PROOF_SQUARES: usize = 2_000;
/// Proving may take this share of the time. The rest goes to wider repairs.
const PROOF_SHARE: f64 = 0.95;
/// On any component, so many flaws are worth trying.
const MIN_PROVABLE_FLAWS: usize = 30;

/// All the steps after the first matching.
pub fn finish_with_proof(
    search: &mut ComponentSearch<impl Incumbent>,
    limits: ProofLimits,
    budget: &mut Budget,
) {
    finish_search(search, budget, |search, budget| {
        if !search.is_over(budget) && is_provable(search) {
            budget.with_share(PROOF_SHARE, |budget| branch_with_windows(search, limits, budget));
        }
    });
}

/// Whether the flaws of a cheapest matching are known, and lie far enough apart for windows of their own.
fn is_provable(search: &ComponentSearch<impl Incumbent>) -> bool {
    let squares = search.matching.len();
    let most_flaws = (MAX_PROVABLE_FLAWS_PER_MILLION * squares / 1_000_000).max(MIN_PROVABLE_FLAWS);
    search.is_matched
        && squares >= MIN_PROOF_SQUARES
        && search.whole.flaws(&search.matching).all().len() <= most_flaws
}

/// Only the root and a complete tree lower the bound, because the certificate of an incomplete one would
/// be very large for what it adds.
pub fn branch_with_windows(
    search: &mut ComponentSearch<impl Incumbent>,
    limits: ProofLimits,
    budget: &mut Budget,
) {
    let (incumbent, branches) = (search.incumbent.length(), limits.branches);
    let mut prover = Prover::new(search.open, search.used, search.incumbent, limits);
    let cutoff = prover.cutoff(&search.whole);
    let task = Task { start: &search.matching, cutoff, incumbent, branches, is_closed: false };
    let mut root_loss = None;
    let tighten = |whole: &Window, sides: &_, flaws: &mut _, budget: &mut _| {
        let proof = prover.prove(whole, sides, flaws, budget);
        if root_loss.is_none() {
            root_loss = Some(proof.loss);
            #[cfg(feature = "tools")]
            crate::search::evidence::keep(&mut search.evidence, proof.loss, whole, &proof.windows);
        }
        Tightened { lower_bound: proof.loss, cutoff: prover.cutoff(whole) }
    };
    let loss = branch_and_bound_with(&mut search.whole, task, tighten, budget).lower_bound;
    let is_complete = loss >= prover.cutoff(&search.whole);
    search.prove_loss(if is_complete { loss } else { root_loss.unwrap_or(0) });
}
