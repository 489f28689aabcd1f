//! The graph to be matched.

/// An undirected graph on the vertices `0..vertex_count()`, which may exist only as a formula.
///
/// Adjacency lists of `(neighbour, weight)` are one:
///
/// ```
/// use perfect_matching::Graph;
/// assert_eq!(vec![vec![(1, 7)], vec![(0, 7)]].vertex_count(), 2);
/// ```
pub trait Graph {
    /// The number of vertices, below 2³¹.
    fn vertex_count(&self) -> usize;

    /// Each `(neighbour, weight)` of `vertex`. Both ends must list an edge, with the same weight.
    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, u32)>;
}

impl Graph for Vec<Vec<(u32, u32)>> {
    fn vertex_count(&self) -> usize {
        self.len()
    }

    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, u32)> {
        self[vertex as usize].iter().copied()
    }
}

/// A graph whose weights may be negative. Every [`Graph`] is one.
///
/// ```
/// use perfect_matching::{Matcher, SignedGraph};
/// struct Pair;
/// impl SignedGraph for Pair {
///     fn signed_vertex_count(&self) -> usize { 2 }
///     fn signed_edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
///         std::iter::once((1 - vertex, -5))
///     }
/// }
/// assert_eq!(Matcher::new(&Pair).lower_bound(), -5);
/// ```
pub trait SignedGraph {
    /// The number of vertices, below 2³¹.
    fn signed_vertex_count(&self) -> usize;

    /// As [`Graph::edges`], with weights between −2³² and 2³².
    fn signed_edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)>;
}

impl<G: Graph> SignedGraph for G {
    fn signed_vertex_count(&self) -> usize {
        self.vertex_count()
    }

    #[inline]
    fn signed_edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
        self.edges(vertex).map(|(neighbour, weight)| (neighbour, weight.into()))
    }
}
