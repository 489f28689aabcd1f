//! Trying the matching on a small part of a component, to learn how long it takes and how well it does.

use super::cost::{DENSE_WHOLE_SECONDS, WHOLE_PASSES_SECONDS, WHOLE_SLOWDOWN};
use super::route::state::SearchState;
use crate::Input;
use crate::graph::{area::middle_tile, components::BridgelessComponents};
use crate::search::first_matching::FirstMatching;
use grid_core::{Budget, Grid, Pos};

/// A smaller component is matched without a trial.
const MIN_SQUARES: usize = 10_000;
/// The trial has about one in this many of the component's squares.
const SHRINKAGE: usize = 50;
/// The least side of its tile. A smaller one would be mostly border.
const MIN_SIDE: usize = 60;

pub struct Trial {
    /// How long it would take to match the whole, and to make a route of that.
    pub whole_seconds: f64,
    /// The length of the trial's route, as a share of its bound.
    pub route_share: f64,
}

impl Trial {
    /// Solves a tile from the middle of the component `squares` as a park of its own.
    pub fn new(squares: &[Pos], budget: &mut Budget) -> Trial {
        if squares.len() < MIN_SQUARES {
            return Trial { whole_seconds: 0.0, route_share: 1.0 };
        }
        let side = (squares.len() / SHRINKAGE).isqrt().max(MIN_SIDE);
        let tile = middle_tile(squares, side);
        let parts = as_park(&tile, side).map(|park| BridgelessComponents::new(&park));
        // A tile that falls apart shows that passages are scarce, and tells nothing else.
        let Some(BridgelessComponents { open, components }) =
            parts.filter(|parts| 2 * parts.components[0].len() > tile.len())
        else {
            return Trial {
                whole_seconds: DENSE_WHOLE_SECONDS * squares.len() as f64,
                route_share: 0.0,
            };
        };
        let (mut state, started) = (SearchState::new(&open, None), budget.elapsed());
        let first = FirstMatching::new(&open, &components[0], &mut state, budget);
        let seconds_per_square = (budget.elapsed() - started) / components[0].len() as f64;
        Trial {
            whole_seconds: (WHOLE_SLOWDOWN * seconds_per_square + WHOLE_PASSES_SECONDS)
                * squares.len() as f64,
            route_share: state.length as f64 / first.upper_bound as f64,
        }
    }
}

/// The park whose free squares are those of this sorted `tile`, unless it has no route.
fn as_park(tile: &[Pos], side: usize) -> Option<Input> {
    let (top, left) = (tile.first()?.row(), tile.iter().map(|pos| pos.col()).min()?);
    let mut trees = Grid::filled(side, side, true);
    tile.iter().for_each(|pos| trees[Pos::new(pos.row() - top, pos.col() - left)] = false);
    Input::new(trees).ok()
}
