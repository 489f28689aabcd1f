//! The hot loops, for the workspace's benchmarks. Not part of the API.

use super::links::{chains::Chains, relink::Annealer, schedule::Schedule};
use super::path_cover::PathCover;
use crate::Input;
use grid_core::{Options, Rng};

/// Each call makes that many steps of stage 1, half-way through its cooling.
pub fn path_steps(input: &Input) -> impl FnMut(usize) -> usize + use<> {
    let (mut cover, mut rng) = (PathCover::new(input), Rng::new(0));
    move |steps| cover.run(steps, 0.5, &mut rng)
}

/// Each call attempts about that many single-level relinks, half-way through stage 2's cooling.
pub fn link_attempts(input: &Input) -> impl FnMut(usize) + use<> {
    let answer = crate::solve_with(input, &Options::default().effort(300));
    let chains = Chains::new(input, answer.cells());
    let stacks = 0..chains.floors.len();
    let mut annealer = Annealer::new(chains, stacks, Rng::new(0));
    let params = Schedule::new(0.0, 10.0, input.blocks()).params(5.0);
    let mut wanted = 0;
    move |attempts| {
        wanted += attempts;
        while annealer.attempts < wanted {
            annealer.work(params);
        }
    }
}
