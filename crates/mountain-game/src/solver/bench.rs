//! The hot loops, for the workspace's benchmarks. Not part of the API.

use super::links::tables::Tables;
use super::links::{annealer::Annealer, chains::Chains, schedule::Schedule, sweep::sweep_stacks};
use super::path_cover::PathCover;
use crate::Input;
use crate::relaxation::program::Program;
use crate::relaxation::{flow, pdhg};
use grid_core::{Budget, Options, Rng};

/// Each call makes that many steps of the path cover, half-way through its cooling.
pub fn path_steps(input: &Input) -> impl FnMut(usize) + use<> {
    let (mut cover, mut rng) = (PathCover::new(input), Rng::new(0));
    move |steps| cover.run(steps, 0.5, &mut rng)
}

/// Each call anneals the links, half-way through their cooling, until it has attempted that many.
pub fn link_attempts(input: &Input) -> impl FnMut(usize) + use<> {
    let options = Options::default().effort(300);
    let mut chains = Chains::new(input, crate::solve_with(input, &options).cells());
    let tables = Tables::new(input, &chains.graph, &mut Budget::new(&options, crate::TIME_LIMIT));
    let params = Schedule::new(input, 0.0..1.0).at(0.5);
    let mut rng = Rng::new(0);
    move |attempts| {
        let mut annealer = Annealer::new(&mut chains, &tables, &tables.stacks, rng.fork());
        while annealer.attempts < attempts {
            sweep_stacks(&mut annealer, params);
        }
    }
}

/// Each call makes that many iterations on the linear program, without cuts.
pub fn program_iterations(input: &Input) -> impl FnMut(usize) + use<> {
    let mut program = Program::new(input);
    move |iterations| pdhg::iterate(&mut program, iterations)
}

/// The flow bound on the moves.
pub fn flow_bound(input: &Input) -> usize {
    flow::fewest_moves(input)
}
