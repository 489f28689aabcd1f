//! Carrying a plan out, and tracing a state back to the leaves.

use super::merge::{Merger, Pair, Seam};
use super::plan::{Cluster, Plan};
use super::table::Table;
use grid_core::Budget;

/// The most states in the tables at one time, which keeps the memory under 1,024 MiB.
const MAX_LIVE_STATES: usize = 6_000_000;
/// The most states in all, whose origins must be kept.
const MAX_ORIGINS: usize = 30_000_000;

/// Where the states of a plan's clusters came from.
pub struct Tree {
    leaf_count: usize,
    roots: Vec<Cluster>,
    merges: Vec<[Cluster; 2]>,
    /// The pair behind each state, and per merge, where those of its states start.
    origins: Vec<Pair>,
    starts: Vec<usize>,
}

impl Tree {
    /// Returns the tree and the tables of the plan's roots, unless the budget or the memory runs out.
    pub fn new(
        plan: &Plan,
        seams: &[Seam],
        mut leaf_table: impl FnMut(Cluster) -> Table,
        budget: &mut Budget,
    ) -> Option<(Tree, Vec<Table>)> {
        let (mut merger, mut starts) = (Merger::new(plan.keep), vec![0; seams.len()]);
        // In this order, few tables are alive at a time, and a merge's two are the latest.
        let (mut tables, mut live_states) = (Vec::new(), 0);
        for cluster in plan.post_order() {
            let table = if let Some(merge) = plan.merge_of(cluster) {
                let (right, left): (Table, Table) = (tables.pop()?, tables.pop()?);
                let room = MAX_LIVE_STATES.checked_sub(live_states)?;
                let room = room.min(MAX_ORIGINS.checked_sub(merger.origins.len())?);
                live_states -= left.states.len() + right.states.len();
                starts[merge] = merger.origins.len();
                merger.merge([&left, &right], seams[merge], room, budget)?
            } else {
                leaf_table(cluster)
            };
            live_states += table.states.len();
            tables.push(table);
        }
        let (roots, merges) = (plan.roots(), plan.merges.clone());
        let tree =
            Tree { leaf_count: plan.leaf_count, roots, merges, origins: merger.origins, starts };
        Some((tree, tables))
    }

    /// The state of each leaf, given that of each root.
    pub fn trace(&self, root_states: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut states = vec![0; self.leaf_count + self.merges.len()];
        self.roots.iter().zip(root_states).for_each(|(&root, state)| states[root] = state);
        for (merge, &[left, right]) in self.merges.iter().enumerate().rev() {
            let origin = self.origins[self.starts[merge] + states[self.leaf_count + merge]];
            [states[left], states[right]] = origin.map(|state| state as usize);
        }
        states.truncate(self.leaf_count);
        states
    }
}
