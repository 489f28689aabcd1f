//! The solver's stages, each on its own.

use super::route::{bottlenecks::spare_bottlenecks, state::SearchState, tour::tour};
use super::{affordable_size, tiles};
use crate::graph::sides::{Length, Sides, length_on, score_of};
use crate::graph::{area::tile, components::BridgelessComponents, pieces::connected_pieces};
use crate::{Input, Output, TIME_LIMIT, score};
use grid_core::{Budget, Grid, Options, Pos, Rng};

fn ample_budget() -> Budget {
    Budget::new(&Options::default().effort(100_000), TIME_LIMIT)
}

/// Runs `check` on the largest component of many parks, once its parity is fixed.
fn on_random_parks(mut check: impl FnMut(&Input, &mut SearchState, &[Pos])) {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let density = 0.35 * rng.unit();
        let input = Input::new(Grid::from_fn(16, 16, |_| rng.unit() < density)).unwrap();
        let BridgelessComponents { open, components } = BridgelessComponents::new(&input);
        let mut state = SearchState::new(&open, None);
        assert!(state.make_even(&components[0], &mut ample_budget()));
        assert!(spare_bottlenecks(&mut state, &components[0], &mut ample_budget()));
        check(&input, &mut state, &components[0]);
    }
}

fn longest_piece(used: &Grid<Sides>, component: &[Pos]) -> Length {
    connected_pieces(used, component).iter().map(|piece| length_on(used, piece)).max().unwrap_or(0)
}

#[test]
fn a_corridor_between_two_rooms_is_in_no_component() {
    let input = "5\n..*..\n.....\n***..\n*****\n*****".parse().unwrap();
    let BridgelessComponents { open, components } = BridgelessComponents::new(&input);
    assert_eq!(components.iter().map(Vec::len).collect::<Vec<_>>(), [6, 4]);
    assert_eq!(open[Pos::new(1, 2)], Sides::NONE);
}

#[test]
fn fixing_the_parity_leaves_even_squares_that_agree_on_open_sides() {
    on_random_parks(|_, state, component| {
        for &pos in component {
            assert!(!state.used[pos].is_odd());
            for dir in state.used[pos].iter() {
                assert!(state.open[pos].has(dir) && state.used[pos.step(dir)].has(dir.opposite()));
            }
        }
    });
}

#[test]
fn the_tour_of_a_piece_is_legal_and_has_its_whole_length() {
    on_random_parks(|input, state, component| {
        for piece in connected_pieces(&state.used, component) {
            let scored = score(input, &Output::from(tour(&state.used, &piece))).unwrap();
            let expected = score_of(length_on(&state.used, &piece), input.free_count());
            assert!((scored - expected).abs() < 1e-6);
        }
    });
}

#[test]
fn joining_keeps_squares_even_and_never_splits_a_piece() {
    let (mut joined, mut lengthened) = (0, 0);
    on_random_parks(|_, state, component| {
        let (before, length) =
            (connected_pieces(&state.used, component), longest_piece(&state.used, component));
        state.faces(component, &before, &mut ample_budget()).join(&mut ample_budget());
        let after = connected_pieces(&state.used, component).len();
        assert!(after <= before.len() && component.iter().all(|&pos| !state.used[pos].is_odd()));
        joined += before.len() - after;
        lengthened += usize::from(longest_piece(&state.used, component) > length);
    });
    assert!(joined > 5 && lengthened > 20, "{joined} {lengthened}");
}

#[test]
fn tiles_hold_each_square_once_at_any_shift() {
    let squares: Vec<Pos> = Grid::filled(11, 14, ()).positions().skip(30).collect();
    for shift in 0..4 {
        let ends = tiles::tile_ends(&squares, 4, shift);
        let mut covered: Vec<Pos> = ends.iter().flat_map(|&end| tile(&squares, end, 4)).collect();
        covered.sort();
        assert_eq!(covered, squares);
    }
}

#[test]
fn only_a_time_limit_crops_the_park() {
    let no_time =
        Budget::new(&Options::default().time_limit(std::time::Duration::ZERO), TIME_LIMIT);
    assert_eq!(affordable_size(800, &no_time), 0);
    assert_eq!(affordable_size(800, &Budget::new(&Options::default().effort(0), TIME_LIMIT)), 800);
}
