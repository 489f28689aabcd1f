//! From a cover by paths to an answer.

use super::rounds::Answer;
use crate::Input;
use grid_core::Pos;

/// Lowers the board along `paths`, which hold each cell above 0 once.
///
/// A move runs down a path, so a block's level plus its cell's place on the path is the same all
/// along it. Playing the moves by falling sum takes every cell from the top.
pub(super) fn play(input: &Input, paths: &[Vec<Pos>]) -> Answer {
    // Centring the paths keeps neighbours at like levels close in time, which stage 2 relies on.
    let middle = paths.iter().map(Vec::len).max().unwrap_or(0) / 2;
    let stacks = paths.iter().flat_map(|path| {
        let first = middle - path.len() / 2;
        path.iter()
            .zip(first..)
            .map(|(&pos, lowest)| (pos, lowest..lowest + usize::from(input.heights()[pos])))
    });
    let sums = stacks.clone().map(|(_, sums)| sums.end).max().unwrap_or(0);
    let mut places = vec![0; sums];
    stacks.clone().flat_map(|(_, sums)| sums).for_each(|sum| places[sum] += 1);
    let mut blocks = 0;
    for place in places.iter_mut().rev() {
        blocks += std::mem::replace(place, blocks);
    }
    let mut answer = vec![Pos::new(0, 0); blocks];
    for (pos, sums) in stacks {
        for place in &mut places[sums] {
            answer[*place] = pos;
            *place += 1;
        }
    }
    let links =
        |edge: &[Pos]| usize::from((input.heights()[edge[0]] - 1).min(input.heights()[edge[1]]));
    Answer {
        steps: answer,
        moves: blocks - paths.iter().flat_map(|path| path.windows(2)).map(links).sum::<usize>(),
    }
}
