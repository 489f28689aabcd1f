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
