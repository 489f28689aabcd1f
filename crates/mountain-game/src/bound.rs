//! The provable maximum: each level on its own, as a bipartite b-matching found by augmenting paths.

use crate::{Input, score::points};
use grid_core::{Dir, Grid, Pos};

/// No legal answer scores more.
///
/// ```
/// assert_eq!(mountain_game::bound(&"3 2 1".parse()?), 100_000 - 3);
/// # Ok::<(), mountain_game::ParseError>(())
/// ```
pub fn bound(input: &Input) -> i64 {
    points(ends_per_level(input).iter().sum())
}

/// For each level from 1 up, the fewest moves that can end there.
///
/// The steps from level h to level h − 1 form paths on the board. A cell of height h or more is on
/// two such steps at most, and a cell of height h − 1 on one, whose other cell is taller.
pub(crate) fn ends_per_level(input: &Input) -> Vec<usize> {
    let heights = input.heights();
    let tallest = input.tallest();
    let mut flow = Flow::new(heights);
    let mut ends: Vec<usize> = (1..=tallest)
        .rev()
        .map(|level| {
            let blocks = heights.cells().iter().filter(|&&height| height >= level).count();
            // Every path has an end, and only a cell one lower can keep that off this level.
            let unavoidable = usize::from(!heights.cells().contains(&(level - 1)));
            if level == 1 {
                blocks
            } else {
                blocks.saturating_sub(flow.most_steps(level)).max(unavoidable)
            }
        })
        .collect();
    ends.reverse();
    ends
}

/// A set of edges between neighbours. It stays valid as the level falls, so it only ever grows.
struct Flow<'a> {
    heights: &'a Grid<u16>,
    level: u16,
    /// Per cell, a bit for each direction whose edge is chosen.
    chosen: Grid<u8>,
    size: usize,
}

impl<'a> Flow<'a> {
    fn new(heights: &'a Grid<u16>) -> Self {
        Flow { heights, level: 0, chosen: Grid::filled(heights.rows(), heights.cols(), 0), size: 0 }
    }

    fn most_steps(&mut self, level: u16) -> usize {
        self.level = level;
        while self.augment() {}
        self.size
    }

    fn has_room(&self, pos: Pos) -> bool {
        let capacity = (self.heights[pos] + 2).saturating_sub(self.level).min(2);
        self.chosen[pos].count_ones() < u32::from(capacity)
    }

    fn is_edge(&self, a: Pos, b: Pos) -> bool {
        let (a, b) = (self.heights[a], self.heights.get(b).copied().unwrap_or(0));
        a.max(b) >= self.level && a.min(b) + 1 >= self.level
    }

    /// Flips alternating paths that share no cell, each from a dark cell of the chessboard to a
    /// light one, both with room. Returns whether there was any.
    fn augment(&mut self) -> bool {
        let is_dark = |pos: Pos| (pos.row() + pos.col()).is_multiple_of(2);
        let mut seen = Grid::filled(self.heights.rows(), self.heights.cols(), false);
        let size_before = self.size;
        for start in self.heights.positions().filter(|&pos| is_dark(pos)) {
            if seen[start] || !self.has_room(start) {
                continue;
            }
            seen[start] = true;
            let mut path = vec![start];
            while let Some(&pos) = path.last() {
                if !is_dark(pos) && self.has_room(pos) {
                    path.windows(2).for_each(|edge| self.flip(edge[0], edge[1]));
                    self.size += 1;
                    break;
                }
                let onward = Dir::ALL.into_iter().find(|&dir| {
                    let is_chosen = self.chosen[pos] >> dir as u8 & 1 == 1;
                    is_chosen != is_dark(pos)
                        && self.is_edge(pos, pos.step(dir))
                        && !seen[pos.step(dir)]
                });
                match onward {
                    Some(dir) => {
                        seen[pos.step(dir)] = true;
                        path.push(pos.step(dir));
                    }
                    None => path.truncate(path.len() - 1),
                }
            }
        }
        self.size > size_before
    }

    fn flip(&mut self, a: Pos, b: Pos) {
        let dir = a.direction_to(b).expect("a path's cells are neighbours");
        self.chosen[a] ^= 1 << dir as u8;
        self.chosen[b] ^= 1 << dir.opposite() as u8;
    }
}
