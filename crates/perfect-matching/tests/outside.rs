//! Agreement with an independent implementation, on graphs too large for brute force.

use grid_core::Rng;
use perfect_matching::{Matcher, Outcome};
use std::collections::BTreeSet;

/// `rmatching` may join two vertices by a path. With weights this close together, that never pays.
const BASE_WEIGHT: u32 = 10_000;

/// Gives the edges random weights, and compares the two matchings' sums.
fn assert_same_weight(
    vertices: usize,
    edges: BTreeSet<(usize, usize)>,
    spread: usize,
    rng: &mut Rng,
) {
    let (mut ours, mut theirs) = (vec![Vec::new(); vertices], rmatching::Matching::new());
    for (a, b) in edges {
        let weight = BASE_WEIGHT + rng.below(spread) as u32;
        ours[a].push((b as u32, weight));
        ours[b].push((a as u32, weight));
        theirs.add_edge(a, b, f64::from(weight), &[], 0.1);
    }
    let mut matcher = Matcher::new(&ours);
    assert_eq!(matcher.solve(&ours, |_| true), Outcome::Perfect);
    let weight = |(a, b): (i64, i64)| {
        let edge = ours[a as usize].iter().find(|edge| i64::from(edge.0) == b);
        i64::from(edge.expect("rmatching pairs neighbours").1)
    };
    let pairs = theirs.decode_to_edges(&vec![1; vertices]);
    assert_eq!(matcher.lower_bound(), pairs.into_iter().map(weight).sum::<i64>());
}

#[test]
fn weights_agree_with_rmatching_on_triangular_lattices() {
    let mut rng = Rng::new(3);
    for (side, spread) in [(10, 3), (30, 2), (30, 50), (60, 5), (60, 300)] {
        let mut edges = BTreeSet::new();
        for (row, col) in (0..side * side).map(|vertex| (vertex / side, vertex % side)) {
            for (to_row, to_col) in [(row, col + 1), (row + 1, col), (row + 1, col + 1)] {
                if to_row < side && to_col < side {
                    edges.insert((row * side + col, to_row * side + to_col));
                }
            }
        }
        assert_same_weight(side * side, edges, spread, &mut rng);
    }
}

#[test]
fn weights_agree_with_rmatching_on_sparse_and_dense_random_graphs() {
    let mut rng = Rng::new(4);
    for (vertices, degree, spread) in
        [(2_000, 3, 100), (1_000, 6, 4), (500, 20, 300), (100, 99, 30)]
    {
        // The first edges see to it that a perfect matching exists.
        let mut edges = BTreeSet::from_iter((0..vertices).step_by(2).map(|a| (a, a + 1)));
        let random = (0..vertices * degree).map(|_| (rng.below(vertices), rng.below(vertices)));
        edges.extend(random.filter(|(a, b)| a < b));
        assert_same_weight(vertices, edges, spread, &mut rng);
    }
}
