//! The annealer's prices and losses against the scorer's.

use super::{batch::Batch, board::Board, region, window::Window};
use crate::solver::herding::tests::judged_loss;
use crate::solver::{chain::rink::Rink, order::Order};
use crate::{Input, Options, TIME_LIMIT};
use grid_core::{Budget, CellIndex, Grid, Rng};
use std::ops::Range;

/// A random rink with a random order.
fn game(size: usize, rng: &mut Rng) -> (Input, Rink, Vec<CellIndex>) {
    let density = 0.5 * rng.unit();
    let input = Input::new(Grid::from_fn(size, size, |_| rng.unit() < density)).unwrap();
    let rink = Rink::new(&input);
    let mut rocks = Vec::from_iter(rink.free_cells());
    rng.shuffle(&mut rocks);
    (input, rink, rocks)
}

/// Calls `test` with the window on these turns, and what the game loses before it.
fn in_window(
    rink: &Rink,
    rocks: &[CellIndex],
    turns: Range<usize>,
    test: impl FnOnce(Window, f64),
) {
    let mut board = Board::new(rink);
    board.drop_rocks(rocks);
    board.unplay(&rocks[turns.end..], rocks.len() - turns.end);
    let after = board.values().to_vec();
    board.lift_rocks(rocks);
    board.load(&board.start.clone());
    let lost = board.play(rocks, turns.start);
    let before = board.values().to_vec();
    test(Window::new(&mut board, &rocks[turns.start..], turns.len(), &before, &after), lost);
}

#[test]
fn a_window_prices_every_turn_for_one_rock_as_the_judge_does() {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let (input, rink, rocks) = game(8, &mut rng);
        let start = rng.below(rocks.len() / 2);
        let turns = start..rng.range(start + 2..rocks.len() + 1);
        let mut others = rocks.clone();
        let moved = others.remove(rng.range(turns.clone()));
        let loss_at = |turn| {
            judged_loss(&input, &rink, &[&others[..turn], &[moved], &others[turn..]].concat())
        };
        in_window(&rink, &rocks, turns.clone(), |mut window, lost| {
            assert!((lost + window.loss - judged_loss(&input, &rink, &rocks)).abs() < 1e-4);
            let prices = window.prices(&others[start..], &[moved], &[]).remove(0);
            assert_eq!(prices.len(), turns.len());
            for (turn, price) in (start..).zip(prices) {
                assert!((loss_at(turn) - loss_at(turns.end - 1) - f64::from(price)).abs() < 1e-4);
            }
        });
    }
}

#[test]
fn a_batch_gains_about_what_its_prices_say_and_its_loss_is_the_judges() {
    let (mut rng, mut moved, mut promised, mut error) = (Rng::new(2), 0, 0.0, 0.0);
    for _ in 0..30 {
        let (input, rink, rocks) = game(24, &mut rng);
        let turns = 20..rocks.len() - 20;
        in_window(&rink, &rocks, turns.clone(), |mut window, lost| {
            let batch = Batch::pick(window.board, &rocks[turns], 6, &mut rng);
            let (changed, rise) = batch.reinsert(&mut window, &rocks[20..], 1e-4, &mut rng);
            let loss = window.loss_of(&changed);
            let judged = judged_loss(&input, &rink, &[&rocks[..20], &changed].concat());
            assert!(((lost + loss) / judged - 1.0).abs() < 1e-5);
            moved += batch.turns.len();
            promised -= rise;
            error += (loss - window.loss - rise).abs();
        });
    }
    assert!(moved > 150 && error < 0.2 * promised, "{moved} {error} {promised}");
}

#[test]
fn a_crossover_is_no_worse_than_its_parents_and_often_better() {
    let (mut rng, mut gains) = (Rng::new(3), 0);
    let mut budget = Budget::new(&Options::default().effort(1_000), TIME_LIMIT);
    for _ in 0..30 {
        let (input, rink, rocks) = game(12, &mut rng);
        let (mut board, mut shuffled) = (Board::new(&rink), rocks.clone());
        region::shuffle(&board, &mut shuffled, &mut rng);
        let [a, b] = [rocks, shuffled]
            .map(|rocks| Order { loss: judged_loss(&input, &rink, &rocks), rocks });
        let least = a.loss.min(b.loss);
        let child = region::cross(&mut board, [a, b], &mut rng, &mut budget);
        assert!(child.loss <= least);
        assert!((child.loss - judged_loss(&input, &rink, &child.rocks)).abs() < 1e-3);
        gains += usize::from(child.loss < least - 0.01);
    }
    assert!(gains > 15, "{gains}");
}
