//! A preference among links, read from a rough solution of the linear program.
//!
//! The program sees at once which edges a best answer tends to use. Annealing learns that only
//! slowly, as path ends diffuse across the board. So while the search is hot, a link is favoured by
//! how much the program uses its edge.
//!
//! Invariant: the table holds prefix sums over the levels, so a run is priced in constant time.

use super::chains::graph::{Block, Link, LinkGraph};
use crate::relaxation::program::{LOWEST, Program, Term};
use crate::{Input, relaxation::pdhg, solver::cost};
use grid_core::{Budget, Dir};

/// The guide may take this share of the time.
const GUIDE_SHARE: f64 = 0.2;
/// The most variables in the guide's linear program, at about 45 bytes each.
const MAX_GUIDE_VARIABLES: usize = 8_000_000;
/// The guide is neutral towards an edge that the linear program uses this much.
const NEUTRAL_EDGE_USE: f32 = 0.58;
/// A rough solution guides as well as an exact one.
const GUIDE_ITERATIONS: usize = 30;
/// A preference of 1 in the table's fixed point. Narrow entries keep the table in cache, and no preference
/// reaches 2, so the sum over 1,000 levels fits.
const ONE: f32 = 16.0;

pub struct Guide {
    /// Per block and direction, the wrapping sum of the preferences of the blocks beneath it.
    sums: Vec<[i16; 4]>,
}

impl Guide {
    /// Builds the guide, unless that would take too much memory or too much of the budget.
    pub fn if_affordable(input: &Input, graph: &LinkGraph, budget: &mut Budget) -> Option<Guide> {
        let variables = Program::size(input);
        let nanos = cost::NANOS_PER_GUIDE_VARIABLE * variables;
        if variables > MAX_GUIDE_VARIABLES || cost::seconds(nanos) > GUIDE_SHARE * budget.left() {
            return None;
        }
        budget.charge(nanos);
        let mut program = Program::new(input);
        pdhg::iterate(&mut program, GUIDE_ITERATIONS);
        let preference = |term: Term| {
            program.value(term) + program.value(program.reversed(term)) - NEUTRAL_EDGE_USE
        };

        let mut sums = vec![[0i16; 4]; graph.size];
        for cell in program.cells_reaching(LOWEST) {
            let floor = graph.floor(program.layout.pos(cell));
            for level in LOWEST..=program.heights[cell].into() {
                sums[floor + level + 1] = Dir::ALL.map(|dir| {
                    let here = preference(Term { cell, dir, level });
                    sums[floor + level][dir as usize].wrapping_add((ONE * here).round() as i16)
                });
            }
        }
        Some(Guide { sums })
    }

    /// The summed preference for `link` from `length` blocks, starting at `lowest`. It is 0 for none.
    #[inline]
    pub fn preference(&self, lowest: Block, length: usize, link: Link) -> f32 {
        let sum_below = |block: Block| self.sums[block][link.index() % 4];
        let sum = sum_below(lowest + length).wrapping_sub(sum_below(lowest));
        (link.count() * i32::from(sum)) as f32 / ONE
    }
}
