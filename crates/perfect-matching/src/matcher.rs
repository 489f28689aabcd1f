//! The public interface: solve, edit, solve again.

use crate::SignedGraph;
use crate::search::{Outcome, Search, Status};
use crate::state::{MatchingState, NONE};

/// A matching with a dual solution that proves how good it is. Memory is linear in the vertices.
///
/// ```
/// use perfect_matching::{Matcher, Outcome};
/// let mut graph = vec![vec![(1, 7)], vec![(0, 7)]];
/// let mut matcher = Matcher::new(&graph);
/// assert_eq!(matcher.solve(&graph, |_| true), Outcome::Perfect);
/// assert_eq!(matcher.lower_bound(), 7);
///
/// graph = vec![vec![], vec![]];
/// matcher.update(&graph, 0);
/// assert_eq!(matcher.solve(&graph, |_| true), Outcome::Impossible);
/// ```
#[derive(Clone, Debug)]
pub struct Matcher {
    pub(crate) state: MatchingState,
}

impl Matcher {
    /// Starts from a greedy matching of the edges that are the lightest at both ends.
    ///
    /// # Panics
    ///
    /// If an edge is not listed alike at both its ends, or has a weight beyond ±2³².
    pub fn new(graph: &impl SignedGraph) -> Matcher {
        #[cfg(not(bundled))]
        crate::graph::check_edges(graph);
        let mut state = MatchingState::new(graph.vertex_count());
        let vertices = 0..graph.vertex_count() as u32;
        for vertex in vertices.clone() {
            let lightest = graph.edges(vertex).map(|(_, weight)| weight).min().unwrap_or(0);
            state[vertex].offset = lightest;
            state.dual_sum += lightest;
        }
        for near in vertices {
            if state[near].mate == NONE {
                let is_free = |far| far != near && state[far].mate == NONE;
                let is_tight = |far, weight| 2 * weight == state[near].offset + state[far].offset;
                match graph.edges(near).find(|&(far, weight)| is_free(far) && is_tight(far, weight))
                {
                    Some((far, _)) => (state[near].mate, state[far].mate) = (far, near),
                    None => state.unmatched.push(near),
                }
            }
        }
        Matcher { state }
    }

    /// Searches for a minimum-weight perfect matching for as long as `go_on` returns true.
    ///
    /// `graph` must be the one given to [`new`](Matcher::new), with every change since then passed
    /// to [`update`](Matcher::update). Otherwise the result is meaningless or the call panics.
    pub fn solve(
        &mut self,
        graph: &impl SignedGraph,
        go_on: impl FnMut(Status) -> bool,
    ) -> Outcome {
        Search::new(graph, &mut self.state).run(go_on)
    }

    /// Takes in edges at `vertex` that were added, removed or reweighted. One end of each is
    /// enough. The next solve repairs only what this disturbs.
    pub fn update(&mut self, graph: &impl SignedGraph, vertex: u32) {
        // Each search of a graph without a perfect matching can double the duals, so a long series
        // of edits would overflow them.
        const MAX_TIME: i64 = 1 << 36;
        if self.state.longest_time > MAX_TIME {
            *self = Matcher::new(graph);
        }
        let state = &mut self.state;
        while state.open_outermost(vertex) {}
        state.unpair(vertex);
        let excess = graph
            .edges(vertex)
            .filter(|edge| edge.0 != vertex)
            .map(|(other, weight)| state.potential(vertex) + state.potential(other) - 2 * weight);
        state.lower(vertex, excess.max().unwrap_or(0));
    }

    /// No perfect matching weighs less. After [`Outcome::Perfect`] it is the matching's weight.
    pub fn lower_bound(&self) -> i64 {
        self.state.lower_bound()
    }

    /// Each vertex's partner. Takes linear time.
    pub fn mates(&self) -> Vec<Option<u32>> {
        self.state.vertices.iter().map(|own| (own.mate != NONE).then_some(own.mate)).collect()
    }
}
