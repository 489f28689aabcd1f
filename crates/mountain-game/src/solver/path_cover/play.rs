//! From a cover by paths to an answer, by a counting sort of the blocks in linear time.
//!
//! A move runs down a path, so a block's level plus its cell's place on the path is the same all
//! along it. That sum is the block's *diagonal*. Playing the diagonals from the highest to the
//! lowest takes every cell from the top.

use crate::Input;
use grid_core::Pos;

/// Lowers the board along `paths`, which hold each cell above 0 once.
pub fn steps(input: &Input, paths: &[Vec<Pos>]) -> Vec<Pos> {
    let heights = input.heights();
    // Centring the paths keeps neighbours at like levels close in time, which makes them easy
    // to link later.
    let middle = paths.iter().map(Vec::len).max().unwrap_or(0) / 2;
    let stacks = paths.iter().flat_map(|path| {
        let with_places = path.iter().zip(middle - path.len() / 2..);
        with_places.map(|(&pos, place)| (pos, place..place + usize::from(heights[pos])))
    });

    let diagonal_count = stacks.clone().map(|(_, diagonals)| diagonals.end).max().unwrap_or(0);
    let mut next_step = vec![0; diagonal_count];
    for diagonal in stacks.clone().flat_map(|(_, diagonals)| diagonals) {
        next_step[diagonal] += 1;
    }
    // Each diagonal's count becomes the step at which it starts.
    let mut blocks = 0;
    for count in next_step.iter_mut().rev() {
        blocks += std::mem::replace(count, blocks);
    }
    let mut steps = vec![Pos::new(0, 0); blocks];
    for (pos, diagonals) in stacks {
        for step in &mut next_step[diagonals] {
            steps[*step] = pos;
            *step += 1;
        }
    }
    steps
}
