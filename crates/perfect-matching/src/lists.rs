//! Graphs that are stored as lists.

use crate::{Matcher, Outcome, SignedGraph, graph::MAX_WEIGHT};
use std::{error::Error, fmt};

/// A perfect matching of the least weight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Matching {
    /// The sum of its edges' weights.
    pub weight: i64,
    /// Each vertex's partner.
    pub mates: Vec<usize>,
}

/// Why a list of edges has no [`Matching`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MatchingError {
    /// The edge at this index has an end that is not below the number of vertices.
    BadVertex(usize),
    /// The edge at this index has a weight beyond ±2³².
    BadWeight(usize),
    /// The vertices cannot all be paired.
    NoPerfectMatching,
}

impl fmt::Display for MatchingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadVertex(edge) => write!(f, "edge {edge} has an end that is not a vertex"),
            Self::BadWeight(edge) => write!(f, "edge {edge} has a weight beyond ±2^32"),
            Self::NoPerfectMatching => f.write_str("the graph has no perfect matching"),
        }
    }
}

impl Error for MatchingError {}

/// Pairs all of the vertices `0..vertex_count` at the least total weight. Each edge is `(end, end, weight)`, and
/// need be listed only once. Parallel edges and loops are allowed.
///
/// # Errors
///
/// If an edge has a bad end or weight, or if there is no perfect matching.
pub fn min_weight_perfect_matching(
    vertex_count: usize,
    edges: &[(usize, usize, i64)],
) -> Result<Matching, MatchingError> {
    for (edge, &(a, b, weight)) in edges.iter().enumerate() {
        if a.max(b) >= vertex_count {
            return Err(MatchingError::BadVertex(edge));
        } else if weight.unsigned_abs() > MAX_WEIGHT {
            return Err(MatchingError::BadWeight(edge));
        }
    }
    // This also keeps an absurd number of vertices from filling the memory.
    if vertex_count % 2 == 1 || edges.len() < vertex_count / 2 {
        return Err(MatchingError::NoPerfectMatching);
    }
    let mut graph = vec![Vec::new(); vertex_count];
    for &(a, b, weight) in edges.iter().filter(|(a, b, _)| a != b) {
        graph[a].push((b as u32, weight));
        graph[b].push((a as u32, weight));
    }
    let mut matcher = Matcher::new(&graph);
    if matcher.solve(&graph, |_| true) != Outcome::Perfect {
        return Err(MatchingError::NoPerfectMatching);
    }
    let mates = matcher.mates().into_iter().flatten().map(|mate| mate as usize).collect();
    Ok(Matching { weight: matcher.lower_bound(), mates })
}

impl<Weight: Copy + Into<i64>> SignedGraph for Vec<Vec<(u32, Weight)>> {
    fn vertex_count(&self) -> usize {
        self.len()
    }

    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
        self[vertex as usize].iter().map(|&(neighbour, weight)| (neighbour, weight.into()))
    }
}
