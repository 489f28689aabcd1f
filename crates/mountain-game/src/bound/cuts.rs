//! Dantzig, Fulkerson and Johnson's subtour elimination cuts, separated by Kruskal's algorithm.
//!
//! Links that run round a closed walk on the board cannot all be played if each leaves from at most
//! one level below the link before it. The next link then leaves the block that this one enters, or
//! one above it, and so is played no later. All would have to be one move, but a move never returns
//! to a cell.
//!
//! So take a set S of cells, and give each cell one level. Count the links that leave a cell at its
//! level, for another cell of S whose level is at most one lower. Each cell has at most one of them,
//! and if all had one, following them would close such a walk. Hence they number at most |S| − 1.
//! The same holds if each cell's level picks the links that enter it instead.
//!
//! A pass takes time linear in the blocks, as the sets are small. Tests check every cut against legal
//! answers.

use crate::relaxation::program::{LANES, LOWEST, Program, Term};
use grid_core::{CellIndex, Dir};
use std::collections::HashSet;

/// A cut is added if the program exceeds it by this much. Smaller excesses are mostly noise.
const MIN_VIOLATION: f32 = 0.02;
/// Edges that are used less than this do not join sets.
const MIN_EDGE_USE: f32 = 0.02;
/// Larger sets make long rows that are seldom violated.
const MAX_SET: usize = 40;
/// A cell's level is at most this far below the level under search.
const MAX_DEPTH: usize = LOWEST;
/// A cell changes its level only for this gain, so that the same cut is found each time.
const MIN_LEVEL_GAIN: f32 = 0.01;
/// Levels are searched only if the cut at one level comes this close to being violated.
const PROMISING_SLACK: f32 = 1.0;

/// The first-lane variables of a cut in ascending order, and its limit.
type Cut = (Vec<u32>, u16);

/// Drops the rows from `first_cut` on that have no price, and adds cuts that the values violate.
/// Returns how many it added.
pub fn update(program: &mut Program, first_cut: usize) -> usize {
    let mut known = drop_unpriced(program, first_cut);
    let mut separator = Separator::new(program);
    let tallest = program.heights.iter().copied().max().unwrap_or(0);
    (LOWEST..=tallest.into()).for_each(|level| separator.search_level(level));
    let mut cuts = separator.found;
    cuts.retain(|cut| known.insert(cut.clone()));
    let added = cuts.len();
    cuts.into_iter().for_each(|(variables, limit)| program.add_row(variables, limit, [0.0; LANES]));
    added
}

/// Returns the cuts that stay. The others would only slow the solver down.
fn drop_unpriced(program: &mut Program, first_cut: usize) -> HashSet<Cut> {
    let rows = program.rows.split_off(first_cut);
    let priced = rows.into_iter().filter(|row| row.prices.iter().any(|&price| price > 0.0));
    let kept: Vec<_> = priced.map(|row| (program.terms[row.terms()].to_vec(), row)).collect();
    program.terms.truncate(program.rows.last().map_or(0, |row| row.terms().end));
    for (variables, row) in &kept {
        program.add_row(variables.iter().copied(), row.limit, row.prices);
    }
    kept.into_iter().map(|(variables, row)| (variables, row.limit)).collect()
}

/// Which end of a link gives it its level.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Source,
    Target,
}

struct Separator<'a> {
    program: &'a Program,
    level: usize,
    /// Per cell, depth below `level`, and direction: the value of the link that leaves there.
    values: Vec<[[f32; 4]; MAX_DEPTH + 1]>,
    /// Per cell of the set under test, how far its level lies below `level`.
    depths: Vec<Option<u8>>,
    found: Vec<Cut>,
}

impl<'a> Separator<'a> {
    fn new(program: &'a Program) -> Self {
        let cells = program.layout.cell_count();
        let values = vec![Default::default(); cells];
        Separator { program, level: 0, values, depths: vec![None; cells], found: Vec::new() }
    }

    fn search_level(&mut self, level: usize) {
        self.level = level;
        let program = self.program;
        for cell in program.cells_reaching(level.saturating_sub(MAX_DEPTH + 1).max(1)) {
            self.values[cell] = std::array::from_fn(|depth| {
                Dir::ALL.map(|dir| program.value(Term { cell, dir, level: level - depth }))
            });
        }
        let cells = program.cells_reaching(level - 1);
        let stride = program.layout.stride();
        for &cell in &cells {
            let square = [cell, cell + 1, cell + stride, cell + stride + 1];
            if square.iter().all(|&corner| usize::from(program.heights[corner]) >= level - 1) {
                self.test(&square);
            }
        }
        self.test_kruskal_sets(&cells);
    }

    /// Merges sets along the most used edges first, and tests each until it yields a cut.
    fn test_kruskal_sets(&mut self, cells: &[CellIndex]) {
        let mut sets: Vec<Vec<CellIndex>> = cells.iter().map(|&cell| vec![cell]).collect();
        let mut has_cut = vec![false; cells.len()];
        let mut set_of = vec![usize::MAX; self.depths.len()];
        cells.iter().enumerate().for_each(|(set, &cell)| set_of[cell] = set);
        for [a, b] in self.edges_by_falling_use(cells) {
            let (mut kept, mut gone) = (set_of[a], set_of[b]);
            if kept == gone {
                continue;
            }
            if sets[kept].len() < sets[gone].len() {
                (kept, gone) = (gone, kept);
            }
            let moved = std::mem::take(&mut sets[gone]);
            moved.iter().for_each(|&cell| set_of[cell] = kept);
            sets[kept].extend(moved);
            has_cut[kept] |= has_cut[gone];
            // The squares have been tested, and any other cycle has six cells.
            if !has_cut[kept] && (6..=MAX_SET).contains(&sets[kept].len()) {
                has_cut[kept] = self.test(&sets[kept]);
            }
        }
    }

    fn edges_by_falling_use(&self, cells: &[CellIndex]) -> Vec<[CellIndex; 2]> {
        let mut edges = Vec::new();
        for &cell in cells {
            for dir in [Dir::Right, Dir::Down] {
                let next = self.program.layout.step(cell, dir);
                let use_at = |depth: usize| {
                    self.values[cell][depth][dir as usize]
                        + self.values[next][depth][dir.opposite() as usize]
                };
                let usage = use_at(0).max(use_at(1));
                if usage > MIN_EDGE_USE && usize::from(self.program.heights[next]) >= self.level - 1
                {
                    edges.push((usage, [cell, next]));
                }
            }
        }
        edges.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        edges.into_iter().map(|(_, edge)| edge).collect()
    }

    /// Looks for levels at which the cut of `set` is violated. Returns whether it found any.
    fn test(&mut self, set: &[CellIndex]) -> bool {
        let limit = (set.len() - 1) as f32;
        let mut is_violated = false;
        for owner in [Owner::Source, Owner::Target] {
            set.iter().for_each(|&cell| self.depths[cell] = Some(0));
            let mut total: f32 = set.iter().map(|&cell| self.counted_from(cell, owner)).sum();
            if total < limit - PROMISING_SLACK {
                break;
            }
            // A second pass lets cells follow their neighbours.
            for &cell in set.iter().chain(set) {
                total += self.choose_depth(cell, owner);
            }
            if total > limit + MIN_VIOLATION {
                self.record(set, owner);
                is_violated = true;
            }
        }
        set.iter().for_each(|&cell| self.depths[cell] = None);
        is_violated
    }

    /// Moves `cell` to the level that counts the most, and returns the gain.
    fn choose_depth(&mut self, cell: CellIndex, owner: Owner) -> f32 {
        let before = self.counted_at(cell, owner);
        let (mut best_depth, mut best) = (self.depths[cell], before);
        for depth in 0..=MAX_DEPTH as u8 {
            self.depths[cell] = Some(depth);
            let counted = self.counted_at(cell, owner);
            if counted > best + MIN_LEVEL_GAIN {
                (best_depth, best) = (Some(depth), counted);
            }
        }
        self.depths[cell] = best_depth;
        best - before
    }

    /// The depth at which the cut counts the link from `cell` in `dir`, if it does at all.
    #[inline]
    fn counted_depth(&self, cell: CellIndex, dir: Dir, owner: Owner) -> Option<usize> {
        let source = self.depths[cell]?;
        let target = self.depths[self.program.layout.step(cell, dir)]?;
        (target <= source + 1)
            .then_some(if owner == Owner::Source { source } else { target }.into())
    }

    #[inline]
    fn counted(&self, cell: CellIndex, dir: Dir, owner: Owner) -> f32 {
        self.counted_depth(cell, dir, owner)
            .map_or(0.0, |depth| self.values[cell][depth][dir as usize])
    }

    /// The value of the counted links that leave `cell`.
    fn counted_from(&self, cell: CellIndex, owner: Owner) -> f32 {
        Dir::ALL.into_iter().map(|dir| self.counted(cell, dir, owner)).sum()
    }

    /// The value of the counted links that leave or enter `cell`.
    fn counted_at(&self, cell: CellIndex, owner: Owner) -> f32 {
        let entering =
            |dir: Dir| self.counted(self.program.layout.step(cell, dir), dir.opposite(), owner);
        self.counted_from(cell, owner) + Dir::ALL.into_iter().map(entering).sum::<f32>()
    }

    fn record(&mut self, set: &[CellIndex], owner: Owner) {
        // Rows start at the same few levels, so that a cut found at several is added once.
        let first_lane = self.level - (self.level - LOWEST) % LANES;
        let links = set.iter().flat_map(|&cell| Dir::ALL.map(|dir| (cell, dir)));
        let variables = links.filter_map(|(cell, dir)| {
            let level = first_lane - self.counted_depth(cell, dir, owner)?;
            self.program.variable(Term { cell, dir, level })
        });
        let mut variables: Vec<u32> = variables.collect();
        variables.sort_unstable();
        self.found.push((variables, set.len() as u16 - 1));
    }
}
