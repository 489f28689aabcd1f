//! Finding a plan with little work: greedily, and then by annealing its tree with rotations.

use super::plan::{Cluster, Plan, work};
use grid_core::{Budget, Rng};
use std::collections::{BTreeMap, VecDeque};

/// The greedy plan takes this share of the two clusters' widths off that of their union, so that it
/// prefers merges which close many sides.
const WIDE_PARTS_BONUS: f64 = 0.4;
/// Costs are told apart in so many steps a side.
const COST_RESOLUTION: f64 = 20.0;
/// Of the annealing, in the logarithm of the work.
const START_TEMPERATURE: f64 = 0.6;
/// On the effort clock, for a cluster's offers.
const NANOS_PER_PLANNED_CLUSTER: usize = 400;
/// For a step of the annealing.
const NANOS_PER_ROTATION: usize = 50;
/// Reading the clock this seldom costs nothing measurable.
const CLUSTERS_PER_CLOCK_READ: usize = 4_096;

/// The merges that are on offer, by their cost. The oldest goes first, so that clusters grow evenly.
type Offers = BTreeMap<isize, VecDeque<[Cluster; 2]>>;

impl Plan {
    /// Merges neighbours, the narrowest union first, for as long as that is within `max_width`.
    /// Returns `None` if the budget runs out, or if the work would be over `max_work`.
    pub fn greedy(mut self, max_width: usize, max_work: f64, budget: &mut Budget) -> Option<Plan> {
        let (mut offers, mut offered) = (Offers::new(), 0);
        loop {
            while offered < self.is_merged.len() {
                self.offer(offered, max_width, &mut offers);
                offered += 1;
                budget.charge(NANOS_PER_PLANNED_CLUSTER);
                if offered.is_multiple_of(CLUSTERS_PER_CLOCK_READ) && budget.is_spent() {
                    return None;
                }
            }
            let Some(mut cheapest) = offers.first_entry() else { return Some(self) };
            match cheapest.get_mut().pop_front() {
                None => _ = cheapest.remove(),
                Some([left, right]) if self.is_merged[left] || self.is_merged[right] => {}
                Some(pair) => _ = self.merge(pair),
            }
            if self.work > max_work {
                return None;
            }
        }
    }

    /// Offers to merge a cluster with each of its older neighbours.
    fn offer(&self, cluster: Cluster, max_width: usize, offers: &mut Offers) {
        let boundary = self.boundary(cluster);
        for (place, &end) in boundary.iter().enumerate() {
            let other = self.beyond(end);
            let leads_there = |&end: &usize| self.beyond(end) == other;
            if other > cluster || boundary[..place].iter().any(leads_there) {
                continue;
            }
            let both = boundary.len() + self.boundary(other).len();
            let width = both - 2 * boundary.iter().filter(|end| leads_there(end)).count();
            if width <= max_width {
                let cost = width as f64 - WIDE_PARTS_BONUS * both as f64;
                let offer = offers.entry((cost * COST_RESOLUTION) as isize).or_default();
                offer.push_back([other, cluster]);
            }
        }
    }

    /// Anneals a plan that has one root, in so many sweeps over its merges. `leaves` is as for `new`.
    ///
    /// A step rotates ((a, b), c) into ((a, c), b), which changes only the inner cluster. Kalachev,
    /// Panteleev and Yung order the contractions of tensor networks in this way (arXiv:2108.05665).
    pub fn annealed(
        mut self,
        leaves: &[Cluster],
        sweeps: usize,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Plan {
        let sorted_edges = |cluster| {
            let mut edges = Vec::from_iter(self.boundary(cluster).iter().map(|end| end / 2));
            edges.sort_unstable();
            edges
        };
        let mut edges = Vec::from_iter((0..self.is_merged.len()).map(sorted_edges));
        let mut rotated = Vec::new();
        for sweep in 0..sweeps {
            let temperature = START_TEMPERATURE * (1.0 - sweep as f64 / sweeps as f64);
            for outer in 0..self.merges.len() {
                let [inner_place, a_place] = [rng.below(2), rng.below(2)];
                let [inner, c] = [inner_place, 1 - inner_place].map(|at| self.merges[outer][at]);
                let Some(merge) = self.merge_of(inner) else { continue };
                let [a, b] = [a_place, 1 - a_place].map(|at| self.merges[merge][at]);
                symmetric_difference(&edges[a], &edges[c], &mut rotated);
                let width = |cluster: Cluster| edges[cluster].len();
                let both_merges = |[x, y, z]: [Cluster; 3], inner_width| {
                    work([width(x), width(y), inner_width], self.keep)
                        + work([inner_width, width(z), width(self.leaf_count + outer)], self.keep)
                };
                let growth =
                    both_merges([a, c, b], rotated.len()) / both_merges([a, b, c], width(inner));
                if growth <= 1.0 || growth.ln() < -temperature * rng.unit().ln() {
                    std::mem::swap(&mut edges[inner], &mut rotated);
                    (self.merges[merge], self.merges[outer]) = ([a, c], [inner, b]);
                }
            }
            budget.charge(NANOS_PER_ROTATION * self.merges.len());
            if budget.is_spent() {
                break;
            }
        }

        let mut plan = Plan::new(self.leaf_count, leaves, self.keep);
        let mut renamed = Vec::from_iter(0..self.is_merged.len());
        for cluster in self.post_order() {
            if let Some(merge) = self.merge_of(cluster) {
                renamed[cluster] = plan.merge(self.merges[merge].map(|part| renamed[part]));
            }
        }
        plan
    }
}

/// Sets `result` to the members of just one of two sorted lists.
fn symmetric_difference(mut a: &[usize], mut b: &[usize], result: &mut Vec<usize>) {
    result.clear();
    while let (Some(&x), Some(&y)) = (a.first(), b.first()) {
        if x != y {
            result.push(x.min(y));
        }
        (a, b) = (&a[usize::from(x <= y)..], &b[usize::from(y <= x)..]);
    }
    result.extend(a.iter().chain(b));
}
