//! Changes to a *region*: the free cells that are nearest to a random one, by the way between them.
//!
//! What the robot does in one region of a walled rink matters little to the others.

use super::{board::Board, log_uniform};
use crate::solver::{cost, order::Order};
use grid_core::{Budget, CellIndex, Dir, Rng};
use std::collections::VecDeque;

/// A shuffled region has at least this share of the free cells.
const MIN_SHUFFLED_SHARE: f64 = 0.15;
/// A copied region has at least so many cells.
const MIN_COPIED_CELLS: f64 = 4.0;
/// It has at most this share of the free cells.
const MAX_COPIED_SHARE: f64 = 0.4;
/// A crossover tries one region for so many free cells.
const CELLS_PER_TRY: usize = 5;

/// Lets the rocks of a region trade their turns at random.
pub fn shuffle(board: &Board, rocks: &mut [CellIndex], rng: &mut Rng) {
    let all = rocks.len() as f64;
    let size = log_uniform(MIN_SHUFFLED_SHARE * all..all, rng) as usize;
    let mut roots = rocks.to_vec();
    rng.shuffle(&mut roots);
    let is_inside = flood(board, &roots, size);
    let turns = Vec::from_iter((0..rocks.len()).filter(|&turn| is_inside[rocks[turn]]));
    let shuffled = roots.into_iter().filter(|&rock| is_inside[rock]);
    turns.into_iter().zip(shuffled).for_each(|(turn, rock)| rocks[turn] = rock);
}

/// The better of two orders, in which some regions fall when they do in the other, if that loses less.
pub fn cross(board: &mut Board, [a, b]: [Order; 2], rng: &mut Rng, budget: &mut Budget) -> Order {
    let (mut best, donor) = if a.loss <= b.loss { (a, b) } else { (b, a) };
    let free_count = best.rocks.len();
    let mut donor_turn = vec![0; board.layout.cell_count()];
    (0..).zip(&donor.rocks).for_each(|(turn, &rock)| donor_turn[rock] = turn);
    for _ in 0..free_count / CELLS_PER_TRY {
        if cost::afford(budget, cost::pass_nanos(free_count, free_count)).is_none() {
            break;
        }
        let size =
            log_uniform(MIN_COPIED_CELLS..MAX_COPIED_SHARE * free_count as f64, rng) as usize;
        let is_inside = flood(board, &[best.rocks[rng.below(free_count)]], size);
        let timed = |(turn, &rock)| (if is_inside[rock] { donor_turn[rock] } else { turn }, rock);
        let mut child: Vec<(usize, CellIndex)> = best.rocks.iter().enumerate().map(timed).collect();
        child.sort_by_key(|&(turn, _)| turn);
        let rocks = Vec::from_iter(child.into_iter().map(|(_, rock)| rock));
        let loss = board.loss_of_game(&rocks);
        best = best.or_better(Some(Order { rocks, loss }));
    }
    best
}

/// Per cell, whether it is among the first `size` of a breadth-first search. Whenever that has filled a
/// pocket, it goes on from the next of the `roots`.
fn flood(board: &Board, roots: &[CellIndex], mut size: usize) -> Vec<bool> {
    let mut is_inside = vec![false; board.layout.cell_count()];
    let (mut roots, mut queue) = (roots.iter().copied(), VecDeque::new());
    while let Some(cell) = queue.pop_front().or_else(|| roots.next()).filter(|_| size > 0) {
        if board.is_free(cell) && !std::mem::replace(&mut is_inside[cell], true) {
            size -= 1;
            queue.extend(Dir::ALL.map(|dir| board.layout.step(cell, dir)));
        }
    }
    is_inside
}
