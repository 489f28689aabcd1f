//! Each level on its own, as a bipartite b-matching found by augmenting paths.
//!
//! The links from level h to level h − 1 form paths on the board. A cell of height h or more is on
//! two such links at most, and a cell of height h − 1 on one, whose other cell is taller.
//!
//! Invariant: the chosen edges respect those capacities, which only grow as the level falls. Each
//! level at which they change takes a few passes over the board.

use crate::Input;
use grid_core::{Dir, Grid, Pos};

/// No answer has fewer moves.
pub fn fewest_moves(input: &Input) -> usize {
    fewest_ends(input).iter().sum()
}

/// Per level from 0 to the tallest, the fewest moves whose last block can be on it.
pub fn fewest_ends(input: &Input) -> Vec<usize> {
    let cells_of_height = cells_of_height(input);
    let mut flow = Flow::new(input.heights());
    let (mut blocks, mut ends) = (0, vec![0; cells_of_height.len()]);
    for level in (1..cells_of_height.len()).rev() {
        let (topping_here, topping_below) = (cells_of_height[level], cells_of_height[level - 1]);
        blocks += topping_here;
        if level == 1 {
            // Every block of level 1 ends a move.
            ends[level] = blocks;
            break;
        }
        if topping_here + topping_below > 0 {
            flow.lower_to(level as u16);
        }
        // Every path has an end, and only a cell one lower can keep that off this level.
        let unavoidable = usize::from(topping_below == 0);
        ends[level] = blocks.saturating_sub(flow.size).max(unavoidable);
    }
    ends
}

/// What the time of `fewest_moves` is proportional to: cells times the levels that need a search.
pub fn work(input: &Input) -> usize {
    let searched = cells_of_height(input).windows(2).filter(|pair| pair != &[0, 0]).count();
    searched * input.heights().cells().len()
}

/// How many cells have each height, up to the tallest.
fn cells_of_height(input: &Input) -> Vec<usize> {
    let mut counts = vec![0; usize::from(input.tallest()) + 1];
    input.heights().cells().iter().for_each(|&height| counts[usize::from(height)] += 1);
    counts
}

/// A largest set of edges between neighbours that can hold links at one level.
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

    fn lower_to(&mut self, level: u16) {
        self.level = level;
        while self.augment() {}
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
