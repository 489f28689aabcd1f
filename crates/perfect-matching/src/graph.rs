//! The graph to be matched.

/// An undirected graph on the vertices `0..vertex_count()`, whose weights may be negative.
/// Adjacency lists of `(neighbour, weight)` are one, but a graph may also exist only as a formula:
///
/// ```
/// use perfect_matching::{Matcher, SignedGraph};
/// struct Pair;
/// impl SignedGraph for Pair {
///     fn vertex_count(&self) -> usize { 2 }
///     fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
///         std::iter::once((1 - vertex, -5))
///     }
/// }
/// assert_eq!(Matcher::new(&Pair).lower_bound(), -5);
/// ```
pub trait SignedGraph {
    /// The number of vertices, below 2³¹.
    fn vertex_count(&self) -> usize;

    /// Each `(neighbour, weight)` of `vertex`. Both ends must list an edge with the same weight, which
    /// lies between −2³² and 2³².
    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)>;
}

pub(crate) const MAX_WEIGHT: u64 = 1 << 32;

/// Panics unless the graph keeps the promises of [`SignedGraph::edges`]. A hash of each edge is added
/// at its lower end and subtracted at its higher one, so that this takes one pass and no memory.
pub(crate) fn check_edges(graph: &impl SignedGraph) {
    const ODD_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |value: u64| (value ^ value >> 32).wrapping_mul(ODD_FACTOR);
    let mut balance = 0u64;
    for near in 0..graph.vertex_count() as u32 {
        graph.edges(near).for_each(|(far, weight)| {
            assert!(weight.unsigned_abs() <= MAX_WEIGHT, "a weight is beyond ±2^32");
            let ends = u64::from(near.min(far)) << 32 | u64::from(near.max(far));
            let hash = mix(mix(mix(ends).wrapping_add_signed(weight)));
            balance = balance.wrapping_add(hash.wrapping_mul(far.cmp(&near) as u64));
        });
    }
    assert!(balance == 0, "each edge must be listed at both its ends, with the same weight");
}
