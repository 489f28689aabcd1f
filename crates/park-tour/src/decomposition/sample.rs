//! Measuring how narrow a component is, on a tile from its middle.

use super::reduction::plan_nodes;
use crate::graph::{area::middle_tile, sides::Sides};
use grid_core::{Budget, Grid, Pos};

/// A component with this many squares to a node is narrow. Random trees make one from about 32%.
const NARROW_SQUARES_PER_NODE: f64 = 5.0;
/// A larger component would take over 1,024 MiB.
const MAX_SQUARES: usize = 2_400_000;
/// So would one with more nodes.
const MAX_NODES: f64 = 300_000.0;
/// The reduction takes about this long.
const SECONDS_PER_SQUARE: f64 = 2e-6;
/// The first windows take about this long.
const SECONDS_PER_NODE: f64 = 12e-6;
/// The side of the tile.
const SAMPLE_TILE: usize = 80;

pub struct Sample {
    /// Whether so many squares merge into a node that the matching is likely to do worse.
    pub is_narrow: bool,
    /// About how long it takes to reduce the component and to gain something by windows. It is infinite
    /// if there is not the memory.
    pub least_seconds: f64,
}

impl Sample {
    pub fn new(open: &Grid<Sides>, squares: &[Pos], budget: &mut Budget) -> Sample {
        let tile = middle_tile(squares, SAMPLE_TILE);
        let plan = plan_nodes(open, &tile, budget);
        let squares_per_node =
            plan.map_or(1.0, |(plan, _)| tile.len() as f64 / plan.roots().len() as f64);
        let nodes = squares.len() as f64 / squares_per_node;
        let seconds = SECONDS_PER_SQUARE * squares.len() as f64 + SECONDS_PER_NODE * nodes;
        let has_memory = squares.len() <= MAX_SQUARES && nodes <= MAX_NODES;
        Sample {
            is_narrow: squares_per_node >= NARROW_SQUARES_PER_NODE,
            least_seconds: if has_memory { seconds } else { f64::INFINITY },
        }
    }

    /// Whether there is the time and the memory to reduce the component.
    pub fn fits(&self, budget: &Budget) -> bool {
        self.least_seconds <= budget.left()
    }
}
