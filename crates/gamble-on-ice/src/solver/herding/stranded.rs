//! *Stranded* probability: what can no longer reach the trap.

use super::trap::Trap;
use crate::solver::chain::rink::Rink;
use crate::solver::chain::simulation::Simulation;
use grid_core::CellIndex;

/// Per segment, whether it leads into the trap. While that is unfinished, it is enough to pass over its
/// middle, as a later rock can make the robot stop there.
pub fn leads_to_trap(rink: &Rink, trap: Trap) -> Vec<bool> {
    let mut targets = trap.segments(rink).to_vec();
    if trap.walls().iter().any(|&wall| rink.is_free(wall)) {
        targets.extend(rink.segments(trap.middle));
    }
    rink.can_reach(&targets)
}

/// The stops of the live segments that do not lead there.
pub fn stranded_cells(game: &Simulation, leads_to_trap: &[bool]) -> Vec<CellIndex> {
    let stranded =
        game.live.iter().filter(|&segment| !leads_to_trap[segment] && game.rink.is_in_use(segment));
    let ends = stranded.map(|segment| game.rink.ends[segment]);
    let mut cells = Vec::from_iter(ends.flat_map(|ends| [ends.first, ends.last]));
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// What these cells lose by lying outside the trap.
///
/// They fall just before the trap's two ends, the fullest last. Each loses the turns that come
/// after it, less the half turn that it would have lost in the trap.
pub fn stranded_loss(game: &Simulation, cells: &[CellIndex]) -> f32 {
    let mut probabilities: Vec<f32> = cells.iter().map(|&cell| game.probability(cell)).collect();
    probabilities.sort_by(|a, b| b.total_cmp(a));
    let with_turns_lost = probabilities.into_iter().zip(2..);
    with_turns_lost.map(|(probability, turns)| probability * (turns as f32 - 0.5)).sum()
}
