//! Forged certificates for boards of up to six cells.

use crate::climbing::{Chooser, climb};
use crate::list;
use grid_check::{Board, mountain};
use grid_core::{Dir, Grid, Pos, Rng};
use std::collections::HashMap;

const ONE: i64 = mountain::ONE as i64;

type Known = HashMap<(Vec<u16>, Option<Pos>), i64>;

/// The fewest further moves, when `last` has just been lowered.
fn fewest_moves(heights: &mut Grid<u16>, last: Option<Pos>, known: &mut Known) -> i64 {
    let key = (heights.cells().to_vec(), last);
    if let Some(&moves) = known.get(&key) {
        return moves;
    }
    let steps = Vec::from_iter(heights.positions().filter(|&pos| heights[pos] > 0));
    let moves_by = |pos: Pos| {
        let goes_on = |last: Pos| last.direction_to(pos).is_some() && heights[last] == heights[pos];
        let new_move = i64::from(!last.is_some_and(goes_on));
        heights[pos] -= 1;
        let moves = new_move + fewest_moves(heights, Some(pos), known);
        heights[pos] += 1;
        moves
    };
    let moves = steps.into_iter().map(moves_by).min().unwrap_or(0);
    *known.entry(key).or_insert(moves)
}

fn forge(heights: &Grid<u16>, chooser: &mut Chooser) -> String {
    let tallest = usize::from(*heights.cells().iter().max().unwrap());
    let cells = heights.cells().len();
    let rows = chooser.some(12, 0.1, |chooser| row(heights, tallest, chooser));
    let levels = chooser.some(tallest, 0.2, |chooser| {
        let level = chooser.below(tallest + 1);
        let cover = Vec::from_iter((0..cells).filter(|_| chooser.chance(0.3)));
        format!("level {level} {} ", list(&cover))
    });
    format!("claim 0 {}{}end", rows.concat(), levels.concat())
}

/// Links along a walk, which may turn back, repeat itself, jump or step off the board.
fn row(heights: &Grid<u16>, tallest: usize, chooser: &mut Chooser) -> String {
    let positions = Vec::from_iter(heights.positions());
    let (mut pos, level) = (*chooser.one_of(&positions), chooser.below(tallest + 1));
    let links = chooser.some(6, 0.5, |chooser| {
        let dirs = Dir::ALL.into_iter().filter(|&dir| heights.get(pos.step(dir)).is_some());
        let (on_board, any) = (*chooser.one_of(&Vec::from_iter(dirs)), *chooser.one_of(&Dir::ALL));
        let dir = if chooser.below(30) == 0 { any } else { on_board };
        let cell = pos.row() * heights.cols() + pos.col();
        let link = format!("{cell} {} {}", dir as u8, level + chooser.one_of(&[0, 0, 0, 1, 2]));
        let onward = Some(pos.step(dir)).filter(|&next| heights.get(next).is_some());
        let elsewhere = *chooser.one_of(&positions);
        pos = onward.filter(|_| chooser.chance(0.8)).unwrap_or(elsewhere);
        link
    });
    let prices = [ONE, ONE, ONE, ONE / 2, ONE / 2, ONE / 4, 0, 2 * ONE, -ONE];
    let prices = chooser.some(3, 0.5, |chooser| *chooser.one_of(&prices));
    format!("row {} {} ", list(&links), list(&prices))
}

#[test]
fn no_forgery_proves_fewer_points_than_the_optimum() {
    let (mut rng, mut tight) = (Rng::new(1), 0);
    for _ in 0..400 {
        let (rows, cols, tallest) = [(1, 3, 7), (1, 4, 5), (2, 2, 6), (2, 3, 3)][rng.below(4)];
        let mut heights = Grid::from_fn(rows, cols, |_| rng.range(1..tallest + 1) as u16);
        let optimum = 100_000 - fewest_moves(&mut heights, None, &mut Known::new());
        let board = Board { cols, cells: heights.cells() };
        let (lowest, text) = climb(
            1_500,
            &mut rng,
            |chooser| board.header("mountain") + &forge(&heights, chooser),
            |text| mountain::most_points(board, &mut text.as_bytes()),
        );
        assert!(lowest >= optimum, "{heights:?}\n{text}");
        tight += usize::from(lowest == optimum);
    }
    // From there, any gain would be a false bound.
    assert!(tight > 250, "{tight}");
}
