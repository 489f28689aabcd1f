//! The exact search against the matching's proofs, and the windows against a recount of their route.

use super::merge::{Keep, Seam};
use super::{plan::Plan, reduction::Reduction, search::optimum};
use crate::graph::sides::{Length, Sides, length_on, write};
use crate::graph::{components::BridgelessComponents, pieces::connected_pieces};
use crate::proof::windows::ProofLimits;
use crate::proof::{branch_with_windows, finish_with_proof};
use crate::search::incumbent::LongestPiece;
use crate::search::{component::ComponentSearch, first_matching::FirstMatching};
use crate::{Input, TIME_LIMIT};
use grid_core::{Budget, Grid, Options, Pos, Rng};

fn effort(units: u64) -> Budget {
    Budget::new(&Options::default().effort(units), TIME_LIMIT)
}

/// The open sides of a random park, and its largest component.
fn random_component(size: usize, density: f64, rng: &mut Rng) -> Option<(Grid<Sides>, Vec<Pos>)> {
    let input = Input::new(Grid::from_fn(size, size, |_| rng.unit() < density)).ok()?;
    let BridgelessComponents { open, mut components } = BridgelessComponents::new(&input);
    Some((open, components.swap_remove(0)))
}

/// The lengths of the pieces that these sides make. They must be even, open, and agree between squares.
fn piece_lengths(open: &Grid<Sides>, squares: &[Pos], sides: &[Sides]) -> Vec<Length> {
    let mut used = open.clone();
    write(&mut used, squares, sides);
    for &pos in squares {
        let agrees = |dir| open[pos].has(dir) && used[pos.step(dir)].has(dir.opposite());
        assert!(!used[pos].is_odd() && used[pos].iter().all(agrees));
    }
    connected_pieces(&used, squares).iter().map(|piece| length_on(&used, piece)).collect()
}

/// The length of the matching's best route, and its bound.
fn by_matching(
    open: &Grid<Sides>,
    squares: &[Pos],
    finish: impl Fn(&mut ComponentSearch<LongestPiece>, &mut Budget),
) -> (Length, Length) {
    let mut longest = LongestPiece { length: 0, used: open.clone(), on_progress: &|_| {} };
    let (scratch, budget) = (&mut open.clone(), &mut effort(200));
    let first = FirstMatching::new(open, squares, &mut longest, budget);
    let mut search = ComponentSearch::new(open, scratch, first, &mut longest);
    finish(&mut search, budget);
    (search.incumbent.length, search.upper_bound.max(search.incumbent.length))
}

#[test]
fn the_exact_search_agrees_with_the_matchings_proofs_at_every_density() {
    let (mut rng, mut compared) = (Rng::new(1), [0; 12]);
    for case in 0..600 {
        let twentieths = case % 12;
        let size = 3 + rng.below(9 + twentieths * twentieths);
        let Some((open, squares)) = random_component(size, 0.05 * twentieths as f64, &mut rng)
        else {
            continue;
        };
        let Some(exact) = optimum(&open, &squares, &mut effort(1_000)) else { continue };
        let (found, upper_bound) = by_matching(&open, &squares, |search, budget| {
            finish_with_proof(search, ProofLimits::USUAL, budget)
        });
        assert!((found..=upper_bound).contains(&exact), "case {case}");
        compared[twentieths] += usize::from(found == upper_bound);
    }
    assert!(compared.iter().all(|&count| count >= 35), "{compared:?}");
}

/// Without prices and with windows this small, the whole must branch.
#[test]
fn the_exact_search_agrees_with_branching_on_the_whole() {
    let (mut rng, mut needed_branches) = (Rng::new(3), 0);
    for case in 0..150 {
        let (size, density) = [(16, 0.15), (22, 0.22), (30, 0.28)][case % 3];
        let (open, squares) = random_component(size, density, &mut rng).unwrap();
        let Some(exact) = optimum(&open, &squares, &mut effort(1_000)) else { continue };
        let is_proven = |branches| {
            let limits = ProofLimits { first_radius: 2, last_radius: 2, branches };
            let (found, upper_bound) = by_matching(&open, &squares, |search, budget| {
                branch_with_windows(search, limits, budget)
            });
            assert!((found..=upper_bound).contains(&exact), "case {case}");
            found == upper_bound
        };
        needed_branches += usize::from(is_proven(usize::MAX) && !is_proven(1));
    }
    assert!(needed_branches >= 40, "{needed_branches}");
}

#[test]
fn windows_keep_one_route_of_the_length_that_they_count_on_any_threads() {
    let (mut rng, mut gains) = (Rng::new(2), 0);
    for case in 0..16 {
        let (open, squares) = random_component(90, 0.22 + 0.01 * case as f64, &mut rng).unwrap();
        let empty = vec![Sides::NONE; squares.len()];
        let mut graph = Reduction::new(&open, &squares, &empty, &mut effort(1_000)).unwrap();
        // The route starts as the longest loop that lies inside one node.
        let closed = graph.nodes.iter().enumerate().flat_map(|(node, own)| {
            let states = own.table.states.iter().enumerate();
            states
                .filter(|(_, own)| own.used == super::table::CLOSED)
                .map(move |(state, own)| (own.length, node, state))
        });
        let (length, node, state) = closed.max().unwrap();
        (graph.length, graph.nodes[node].table.current) = (length, state);
        for threads in 1..=3 {
            let (before, options) = (graph.length, Options::default().effort(25).threads(threads));
            graph.improve(|_, _| {}, &mut rng, &mut Budget::new(&options, TIME_LIMIT));
            assert_eq!(piece_lengths(&open, &squares, &graph.sides()), [graph.length]);
            assert!(graph.length >= before);
            gains += usize::from(graph.length > before);
        }
        // A reduction of that route loses none of it.
        let again = Reduction::new(&open, &squares, &graph.sides(), &mut effort(1_000));
        assert!(again.is_some_and(|again| again.length >= graph.length));
    }
    assert!(gains >= 32, "{gains}");
}

#[test]
fn annealing_lessens_the_work_of_a_plan_for_a_grid_and_keeps_one_root() {
    const SIZE: usize = 12;
    let across = (0..SIZE * SIZE).filter(|node| node % SIZE > 0).flat_map(|node| [node - 1, node]);
    let leaves =
        Vec::from_iter(across.chain((SIZE..SIZE * SIZE).flat_map(|node| [node - SIZE, node])));
    let (rng, budget) = (&mut Rng::new(3), &mut effort(1_000));
    let greedy =
        Plan::new(SIZE * SIZE, &leaves, Keep::All).greedy(usize::MAX, f64::MAX, budget).unwrap();
    let greedy_work = greedy.work;
    let annealed = greedy.annealed(&leaves, 300, rng, budget);
    assert!(annealed.work < 0.7 * greedy_work, "{} {greedy_work}", annealed.work);
    assert_eq!(annealed.roots(), [2 * SIZE * SIZE - 2]);
    let (_, seams) = annealed.assign_bits().unwrap();
    let shared = |seam: &Seam| seam.shared.count_ones() as usize;
    assert_eq!(seams.iter().map(shared).sum::<usize>(), leaves.len() / 2);
}
