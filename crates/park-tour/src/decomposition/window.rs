//! Solving a connected set of nodes, while the route outside stays as it is.
//!
//! The sides that leave the window are fixed. Each piece of the route outside becomes a chain of
//! edges that are always used, through the nodes that it touches. So the best state of the window makes
//! one route with the outside, and a window that holds every node gives the optimum.

use super::plan::{Cluster, Plan};
use super::reduction::{Link, NODE_WIDTH, Reduction};
use super::table::{CLOSED, Mask};
use super::tree::Tree;
use crate::graph::sides::Length;
use grid_core::Budget;
use std::collections::HashMap;

/// On the effort clock, for putting a node in a window.
const NANOS_PER_NODE: usize = 500;

pub struct NodeWindow {
    /// By their leaves in a plan.
    pub nodes: Vec<usize>,
    leaf_of: HashMap<usize, Cluster>,
    /// Per end of an edge inside the window, its leaf, and its bit in that node's table.
    pub leaves: Vec<Cluster>,
    node_bits: Vec<usize>,
}

/// New states for some nodes, and the outside that they fit.
pub struct Change {
    pub nodes: Vec<usize>,
    states: Vec<usize>,
    exits: Vec<(Link, usize)>,
}

impl NodeWindow {
    /// The `size` nodes nearest to `centre`. It has two at least, as only a merge checks that pieces join.
    pub fn new(graph: &Reduction, centre: usize, size: usize, budget: &mut Budget) -> NodeWindow {
        let (mut nodes, mut leaf_of) = (vec![centre], HashMap::from([(centre, 0)]));
        let (mut leaves, mut node_bits) = (Vec::new(), Vec::new());
        let mut leaf = 0;
        while let Some(&node) = nodes.get(leaf) {
            for (bit, link) in graph.nodes[node].links.iter().enumerate() {
                if nodes.len() < size.max(2) && !leaf_of.contains_key(&link.node) {
                    leaf_of.insert(link.node, nodes.len());
                    nodes.push(link.node);
                }
                if let Some(&later) = leaf_of.get(&link.node).filter(|&&other| other > leaf) {
                    leaves.extend([leaf, later]);
                    node_bits.extend([bit, link.bit]);
                }
            }
            leaf += 1;
        }
        budget.charge(NANOS_PER_NODE * nodes.len());
        NodeWindow { nodes, leaf_of, leaves, node_bits }
    }

    /// The longest states that fit the outside, by a plan with one root. They are the best possible
    /// if the plan keeps all states. Returns `None` if the budget or the memory runs out.
    pub fn solve(
        self,
        graph: &Reduction,
        inner_plan: &Plan,
        budget: &mut Budget,
    ) -> Option<Change> {
        let exits = graph.exits(&self.nodes, budget);
        let inner_ends = self.leaves.len();
        let NodeWindow { nodes, leaves, node_bits, .. } =
            self.with_chains(graph, &exits, inner_plan);
        let mut plan = Plan::new(nodes.len(), &leaves, inner_plan.keep);
        inner_plan.merges.iter().for_each(|&pair| _ = plan.merge(pair));
        let (plan_bits, seams) = plan.assign_bits()?;

        let mut own_states = vec![Vec::new(); nodes.len()];
        // A side has one bit in its node's table, and another in the plan. If those are 2 and 9, then
        // `plan_masks[2]` is `1 << 9`. A side inside the window may change, and any other keeps its state.
        let node_table = |leaf: Cluster| {
            let (mut free_sides, mut plan_masks) = (0, [0; NODE_WIDTH]);
            for &end in plan.boundary(leaf) {
                plan_masks[node_bits[end]] |= 1 << plan_bits[end];
                free_sides |= Mask::from(end < inner_ends) << node_bits[end];
            }
            let table;
            (table, own_states[leaf]) =
                graph.nodes[nodes[leaf]].table.restricted(!(free_sides | CLOSED), &plan_masks);
            table
        };
        let (tree, roots) = Tree::new(&plan, &seams, node_table, budget)?;
        let lengths = roots[0].states.iter().map(|state| state.length);
        let (longest, _) = lengths.enumerate().max_by_key(|&(_, length)| length)?;
        let chosen = tree.trace([longest]).into_iter().zip(own_states);
        Some(Change { nodes, states: chosen.map(|(state, own)| own[state]).collect(), exits })
    }

    /// Adds the edges that stand for the pieces outside. Each chain follows the plan's order of the
    /// leaves, so that no cluster has more than two of its edges on the boundary.
    fn with_chains(
        mut self,
        graph: &Reduction,
        exits: &[(Link, usize)],
        plan: &Plan,
    ) -> NodeWindow {
        let mut ranks = vec![0; plan.is_merged.len()];
        plan.post_order().into_iter().enumerate().for_each(|(rank, cluster)| ranks[cluster] = rank);
        let inner_end = |&(far, piece): &(Link, usize)| {
            let near = graph.nodes[far.node].links[far.bit];
            (piece, self.leaf_of[&near.node], near.bit)
        };
        let mut ends = Vec::from_iter(exits.iter().map(inner_end));
        ends.sort_unstable_by_key(|&(piece, leaf, _)| (piece, ranks[leaf]));
        for chain in ends.chunk_by(|a, b| a.0 == b.0) {
            for &(_, leaf, bit) in chain.windows(2).flatten() {
                self.leaves.push(leaf);
                self.node_bits.push(bit);
            }
        }
        self
    }
}

impl Change {
    /// Whether it still fits the outside, after other changes have been made.
    pub fn fits(&self, graph: &Reduction, budget: &mut Budget) -> bool {
        graph.exits(&self.nodes, budget) == self.exits
    }

    /// Makes the change, unless the route would be shorter or in two pieces.
    pub fn apply(self, graph: &mut Reduction) {
        let table = |node: usize| &graph.nodes[node].table;
        let changes = self.nodes.iter().copied().zip(self.states);
        let before: Length = self.nodes.iter().map(|&node| table(node).current().length).sum();
        let after: Length =
            changes.clone().map(|(node, state)| table(node).states[state].length).sum();
        let is_apart = self.exits.is_empty() && before < graph.length;
        if after >= before && !is_apart {
            graph.length += after - before;
            changes.for_each(|(node, state)| graph.nodes[node].table.current = state);
        }
    }
}
