//! Checks against brute force, and of the dual solution as a proof.

use crate::state::{MatchingState, NONE};
use crate::{Dual, Matcher, Outcome, SignedGraph};
use crate::{Matching, MatchingError, min_weight_perfect_matching};
use grid_core::Rng;

type Lists = Vec<Vec<(u32, u32)>>;

fn set_edge(graph: &mut Lists, a: usize, b: usize, weight: Option<u32>) {
    for (from, to) in [(a, b as u32), (b, a as u32)] {
        graph[from].retain(|edge| edge.0 != to);
        graph[from].extend(weight.map(|weight| (to, weight)));
    }
}

fn random_graph(rng: &mut Rng, vertices: usize, edges: usize, weights: usize) -> Lists {
    let mut graph = vec![Vec::new(); vertices];
    for _ in 0..edges {
        let (a, b) = (rng.below(vertices), rng.below(vertices));
        set_edge(&mut graph, a, b, Some(rng.below(weights) as u32));
    }
    graph
}

fn brute_force(graph: &Lists, matched: u32) -> Option<i64> {
    let first = matched.trailing_ones();
    let Some(edges) = graph.get(first as usize) else { return Some(0) };
    let open = edges.iter().filter(|edge| edge.0 != first && matched >> edge.0 & 1 == 0);
    open.filter_map(|&(other, weight)| {
        Some(brute_force(graph, matched | 1 << first | 1 << other)? + i64::from(weight))
    })
    .min()
}

/// Every odd set with its dual, found by opening a copy's blossoms one at a time.
fn odd_sets(mut state: MatchingState) -> Vec<(Vec<bool>, i64)> {
    let vertices = 0..state.vertices.len() as u32;
    let mut sets = Vec::new();
    for vertex in vertices.clone() {
        while let Some(dual) = state.blossom_dual(state[vertex].leader) {
            assert!(dual >= 0);
            let inside = vertices.clone().map(|other| state[other].leader == state[vertex].leader);
            sets.push((inside.collect::<Vec<_>>(), dual));
            state.open_outermost(vertex);
        }
        assert_eq!(state[vertex].blossom, NONE);
        sets.push((vertices.clone().map(|other| other == vertex).collect(), state[vertex].offset));
    }
    sets
}

fn positive_blossoms_and_vertices(mut sets: Vec<(Vec<bool>, i64)>) -> Vec<(Vec<bool>, i64)> {
    sets.retain(|(inside, dual)| *dual > 0 || inside.iter().filter(|&&inside| inside).count() == 1);
    sets.sort();
    sets
}

/// The same sets, read from `duals`.
fn public_sets(matcher: &Matcher) -> Vec<(Vec<bool>, i64)> {
    let duals = matcher.duals();
    let set = |dual: &Dual| (vec![false; duals.vertices.len()], dual.doubled);
    let mut sets: Vec<_> = duals.blossoms.iter().chain(&duals.vertices).map(set).collect();
    for (vertex, dual) in duals.vertices.iter().enumerate() {
        sets[duals.blossoms.len() + vertex].0[vertex] = true;
        for blossom in
            std::iter::successors(dual.parent, |&inner| duals.blossoms[inner as usize].parent)
        {
            sets[blossom as usize].0[vertex] = true;
        }
    }
    sets.sort();
    sets
}

/// Checks that the duals are feasible and sum to the bound; if `perfect`, that the matching meets it.
fn check_proof(graph: &impl SignedGraph, matcher: &Matcher, perfect: bool) {
    let sets = odd_sets(matcher.state.clone());
    assert!(sets.iter().all(|set| set.0.iter().filter(|&&inside| inside).count() % 2 == 1));
    assert_eq!(sets.iter().map(|set| set.1).sum::<i64>(), matcher.state.dual_sum);
    assert_eq!(public_sets(matcher), positive_blossoms_and_vertices(sets.clone()));
    let mates = matcher.mates();
    let mut doubled_weight = 0;
    for a in 0..mates.len() {
        let edges = Vec::from_iter(graph.edges(a as u32).filter(|edge| edge.0 != a as u32));
        for &(b, weight) in &edges {
            let crossed = sets.iter().filter(|set| set.0[a] != set.0[b as usize]);
            assert!(crossed.map(|set| set.1).sum::<i64>() <= 2 * weight);
        }
        if let Some(b) = mates[a] {
            assert_eq!(mates[b as usize], Some(a as u32));
            doubled_weight += edges.iter().find(|edge| edge.0 == b).unwrap().1;
        }
    }
    if perfect {
        assert!(mates.iter().all(Option::is_some));
        assert_eq!(doubled_weight, matcher.state.dual_sum);
    }
}

#[test]
fn tiny_graphs_match_brute_force_through_edits() {
    let mut rng = Rng::new(1);
    for case in 0..6_000 {
        let (vertices, weights) = (1 + rng.below(12), [2, 5, 1000, 1 << 32][case % 4]);
        let edges = rng.below(4 * vertices);
        let mut graph = random_graph(&mut rng, vertices, edges, weights);
        let mut matcher = Matcher::new(&graph);
        for _ in 0..6 {
            let perfect = matcher.solve(&graph, |_| true) == Outcome::Perfect;
            assert_eq!(perfect.then(|| matcher.lower_bound()), brute_force(&graph, 0), "{graph:?}");
            check_proof(&graph, &matcher, perfect);
            let (a, b) = (rng.below(vertices), rng.below(vertices));
            set_edge(&mut graph, a, b, (rng.below(3) > 0).then(|| rng.below(weights) as u32));
            matcher.update(&graph, a as u32);
        }
    }
}

#[test]
fn larger_graphs_carry_a_proof_through_stops_and_edits() {
    let (mut rng, mut stops) = (Rng::new(2), 0);
    for case in 0..150 {
        let weights = [3, 20, 100_000][case % 3];
        let mut graph = random_graph(&mut rng, 200, 350, weights);
        (0..100).for_each(|i| set_edge(&mut graph, 2 * i, 2 * i + 1, Some(weights as u32)));
        let amount = [0, rng.below(weights) as i64][case % 2];
        let mut matcher = Matcher::new(&Lowered(&graph, amount));
        for _ in 0..4 {
            let outcome = matcher.solve(&Lowered(&graph, amount), |_| rng.below(3) == 0);
            stops += usize::from(outcome == Outcome::Stopped);
            check_proof(&Lowered(&graph, amount), &matcher, outcome == Outcome::Perfect);
            for _ in 0..rng.below(20) {
                let (a, b) = (rng.below(200), rng.below(200));
                set_edge(&mut graph, a, b, Some(rng.below(weights) as u32));
                matcher.update(&Lowered(&graph, amount), a as u32);
            }
        }
        assert_eq!(matcher.solve(&Lowered(&graph, amount), |_| true), Outcome::Perfect);
        check_proof(&Lowered(&graph, amount), &matcher, true);
    }
    assert!(stops > 100, "{stops}");
}

/// Nothing limits the sum of the duals here, so the trees could push each other's up without end.
#[test]
fn a_large_graph_without_a_perfect_matching_keeps_its_duals_in_range() {
    let mut rng = Rng::new(5);
    for degree in [2, 3, 5, 10] {
        // One side is larger, and each of its vertices has edges.
        let mut graph = vec![Vec::new(); 20_000];
        for a in (0..10_500).flat_map(|a| vec![a; degree]) {
            set_edge(&mut graph, a, rng.range(10_500..20_000), Some(rng.below(1 << 32) as u32));
        }
        let mut matcher = Matcher::new(&graph);
        assert_eq!(matcher.solve(&graph, |_| true), Outcome::Impossible);
        let most = matcher.state.vertices.iter().map(|vertex| vertex.offset.abs()).max().unwrap();
        assert!(most < 1 << 44, "{most}");
    }
}

/// A graph with the same amount taken off every weight.
struct Lowered<'a>(&'a Lists, i64);

impl SignedGraph for Lowered<'_> {
    fn vertex_count(&self) -> usize {
        self.0.len()
    }

    fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, i64)> {
        self.0.edges(vertex).map(|(other, weight)| (other, weight - self.1))
    }
}

#[test]
fn negative_weights_match_brute_force_through_edits() {
    let mut rng = Rng::new(3);
    for case in 0..3_000 {
        let (pairs, weights) = (1 + rng.below(6), [3, 10, 1 << 32][case % 3]);
        let mut graph = random_graph(&mut rng, 2 * pairs, 6 * pairs, weights);
        let amount = rng.below(weights) as i64;
        let mut matcher = Matcher::new(&Lowered(&graph, amount));
        for _ in 0..4 {
            let perfect = matcher.solve(&Lowered(&graph, amount), |_| true) == Outcome::Perfect;
            let raised = matcher.lower_bound() + amount * pairs as i64;
            assert_eq!(perfect.then_some(raised), brute_force(&graph, 0), "{graph:?}");
            let (a, b) = (rng.below(2 * pairs), rng.below(2 * pairs));
            set_edge(&mut graph, a, b, Some(rng.below(weights) as u32));
            matcher.update(&Lowered(&graph, amount), a as u32);
        }
    }
}

#[test]
fn thousands_of_edits_through_impossible_graphs_do_not_overflow() {
    let mut rng = Rng::new(4);
    let mut graph = random_graph(&mut rng, 14, 20, 1 << 32);
    let mut matcher = Matcher::new(&graph);
    for _ in 0..30_000 {
        let perfect = matcher.solve(&graph, |_| true) == Outcome::Perfect;
        assert_eq!(perfect.then(|| matcher.lower_bound()), brute_force(&graph, 0));
        assert!(matcher.state.vertices.iter().all(|vertex| vertex.offset.abs() < 1 << 40));
        let (a, b) = (rng.below(14), rng.below(14));
        set_edge(&mut graph, a, b, (rng.below(5) == 0).then(|| rng.below(1 << 32) as u32));
        matcher.update(&graph, a as u32);
    }
}

#[test]
fn a_list_of_edges_gives_the_weight_of_brute_force_and_mates_that_have_it() {
    let (mut rng, mut matchable) = (Rng::new(21), 0);
    for _ in 0..2_000 {
        let vertices = 1 + rng.below(10);
        // Some edges are loops, and some are parallel. Weights run from -5 to 4.
        let edge = |_| (rng.below(vertices), rng.below(vertices), rng.below(10) as i64 - 5);
        let edges = Vec::from_iter((0..3 * vertices).map(edge));
        let mut raised = vec![Vec::new(); vertices];
        for &(a, b, weight) in &edges {
            raised[a].push((b as u32, (weight + 5) as u32));
            raised[b].push((a as u32, (weight + 5) as u32));
        }
        let least = brute_force(&raised, 0).map(|weight| weight - 5 * vertices as i64 / 2);
        let matching = min_weight_perfect_matching(vertices, &edges);
        let weight = matching.clone().map(|matching| matching.weight);
        assert_eq!(weight, least.ok_or(MatchingError::NoPerfectMatching));
        let Ok(Matching { weight, mates }) = matching else { continue };
        let lightest = |a: usize| {
            let to_mate = raised[a].iter().filter(|edge| edge.0 as usize == mates[a]);
            i64::from(to_mate.map(|edge| edge.1).min().unwrap()) - 5
        };
        assert!((0..vertices).all(|a| mates[a] != a && mates[mates[a]] == a));
        assert_eq!((0..vertices).map(lightest).sum::<i64>(), 2 * weight);
        matchable += 1;
    }
    assert!(matchable > 500);
}

#[test]
fn a_bad_list_of_edges_has_a_typed_error() {
    let weight = |vertices, edges| min_weight_perfect_matching(vertices, edges).map(|m| m.weight);
    assert_eq!(weight(0, &[]), Ok(0));
    assert_eq!(weight(2, &[(0, 1, -1 << 32)]), Ok(-1 << 32));
    assert_eq!(weight(2, &[(0, 1, 1), (2, 1, 1)]), Err(MatchingError::BadVertex(1)));
    assert_eq!(weight(2, &[(0, 1, i64::MIN)]), Err(MatchingError::BadWeight(0)));
    assert_eq!(weight(usize::MAX - 1, &[(0, 1, 1)]), Err(MatchingError::NoPerfectMatching));
}

#[test]
fn a_matcher_refuses_any_edge_that_differs_at_its_two_ends() {
    let mut rng = Rng::new(22);
    for round in 0..100 {
        let mut graph = random_graph(&mut rng, 8, 20, 3);
        let vertex = rng.below(8);
        let Some(place) = graph[vertex].iter().position(|edge| edge.0 as usize != vertex) else {
            continue;
        };
        match round % 3 {
            0 => graph[vertex][place].1 += 1,
            1 => drop(graph[vertex].remove(place)),
            _ => (0..).zip(&mut graph).for_each(|(near, edges)| edges.retain(|edge| edge.0 > near)),
        }
        assert!(std::panic::catch_unwind(|| Matcher::new(&graph)).is_err(), "{graph:?}");
    }
}
