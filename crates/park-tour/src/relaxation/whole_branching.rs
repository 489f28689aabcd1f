//! The last step of a proof: branch and bound on the whole component, with windows in every branch.
//!
//! The cheapest way round some flaws is a cycle across the whole park, which no window sees. So the whole
//! matching branches on the flaw whose window proves least of what its repair costs.
//!
//! **Why the bound holds.** Take a route that beats the incumbent.
//!
//! 1. It agrees with the fixed sides of some branch that is still open or has been cut off, because a
//!    split in `branch` leaves out no such route.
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

use super::branch::{Task, Tightened};
use super::incumbent::Incumbent;
use super::params::{MAX_PROVABLE_FLAWS_PER_MILLION, MIN_PROOF_SQUARES, PROOF_SHARE};
use super::proof::{ProofLimits, Prover};
use super::search::ComponentSearch;
use super::window::Window;
use grid_core::Budget;

impl<I: Incumbent> ComponentSearch<'_, I> {
    /// All the steps after the first matching.
    pub fn finish_with_proof(&mut self, limits: ProofLimits, budget: &mut Budget) {
        self.finish(budget, |search, budget| {
            if !search.is_over(budget) && search.is_provable() {
                budget.with_share(PROOF_SHARE, |budget| search.branch_with_windows(limits, budget));
            }
        });
    }

    /// Whether the flaws of a cheapest matching are known, and lie far enough apart for windows of their own.
    fn is_provable(&self) -> bool {
        let squares = self.matching.len();
        let most_flaws = (MAX_PROVABLE_FLAWS_PER_MILLION * squares / 1_000_000).max(30);
        self.is_matched
            && squares >= MIN_PROOF_SQUARES
            && self.whole.flaws(&self.matching).all().len() <= most_flaws
    }

    /// Only the root and a complete tree lower the bound, because the certificate of an incomplete one would
    /// be very large for what it adds.
    pub fn branch_with_windows(&mut self, limits: ProofLimits, budget: &mut Budget) {
        let (incumbent, branches) = (self.incumbent.length(), limits.branches);
        let mut prover = Prover::new(self.open, self.used, self.incumbent, limits);
        let cutoff = prover.cutoff(&self.whole);
        let task = Task { start: &self.matching, cutoff, incumbent, branches, is_closed: false };
        let mut root_loss = None;
        let tighten = |whole: &Window, sides: &_, flaws: &mut _, budget: &mut _| {
            let proof = prover.prove(whole, sides, flaws, budget);
            if root_loss.is_none() {
                root_loss = Some(proof.loss);
                #[cfg(feature = "tools")]
                super::evidence::keep(&mut self.evidence, proof.loss, whole, &proof.windows);
            }
            Tightened { lower_bound: proof.loss, cutoff: prover.cutoff(whole) }
        };
        let loss = self.whole.branch_and_bound_with(task, tighten, budget).lower_bound;
        let is_complete = loss >= prover.cutoff(&self.whole);
        self.prove_loss(if is_complete { loss } else { root_loss.unwrap_or(0) });
    }
}
