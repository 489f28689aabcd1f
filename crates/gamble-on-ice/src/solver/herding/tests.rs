//! The incremental and vectorised parts against plain recomputation.

use super::rollout::weights::Weights;
use super::rollout::{cutoff::CutoffSearch, gain::gain, pruning::Pruning, scan::GainScan};
use super::{opening::Editor, rollout::Rollout, task::RolloutTask, trap::Trap};
use crate::solver::chain::rink::Rink;
use crate::{Input, Options, State, TIME_LIMIT};
use grid_core::{Budget, CellIndex, Grid, Rng};

fn start(seed: u64, size: usize) -> (Input, Rollout, Rng) {
    let mut rng = Rng::new(seed);
    let input = Input::new(Grid::from_fn(size, size, |_| rng.unit() < 0.2)).unwrap();
    let rink = Rink::new(&input);
    let mut rollout = Rollout::new(&rink, Trap::candidates(&rink)[0], Weights::USUAL);
    rollout.prepare();
    (input, rollout, rng)
}

#[test]
fn probabilities_on_segments_equal_the_judges_on_cells() {
    for seed in 0..20 {
        let (input, mut rollout, mut rng) = start(seed, 12);
        let mut game = State::new(&input);
        while rollout.state.game.free_left > 0 {
            let cells: Vec<_> = rollout.state.game.rink.free_cells().collect();
            for &cell in &cells {
                let expected = game.probability(rollout.state.game.rink.layout.pos(cell));
                assert!((f64::from(rollout.state.game.probability(cell)) - expected).abs() < 1e-5);
            }
            let rock = cells[rng.below(cells.len())];
            rollout.state.play(rock);
            game.apply(rollout.state.game.rink.layout.pos(rock)).unwrap();
        }
    }
}

/// What these rocks lose, by the judge.
pub fn judged_loss(input: &Input, rink: &Rink, order: &[CellIndex]) -> f64 {
    let mut game = State::new(input);
    let losses = order.iter().zip((0..input.free_count()).rev()).map(|(&rock, turns_left)| {
        let crushed = game.probability(rink.layout.pos(rock));
        game.apply(rink.layout.pos(rock)).unwrap();
        crushed * turns_left as f64
    });
    losses.sum()
}

#[test]
fn a_game_that_skips_empty_segments_and_idle_cells_loses_what_the_judge_says() {
    let mut skips = 0;
    for seed in 0..12 {
        let (input, mut rollout, mut rng) = start(seed, 40);
        while rollout.state.game.free_left > 0 {
            let before = rollout.state.game.free_left;
            rollout.step(&mut rng);
            skips += usize::from(before - rollout.state.game.free_left > 1);
        }
        let expected = judged_loss(&input, &rollout.state.game.rink, &rollout.state.game.rocks);
        assert!(
            (rollout.state.game.loss / expected - 1.0).abs() < 2e-5,
            "{} {expected}",
            rollout.state.game.loss
        );
    }
    assert!(skips >= 6);
}

/// A task on the best ranked trap, with nothing to beat.
fn first_rollout(rink: &Rink, rng: Rng) -> RolloutTask {
    RolloutTask {
        trap: Trap::candidates(rink)[0],
        prefix: Vec::new(),
        weights: Weights::USUAL,
        pruning: Pruning { incumbent: None, rival_outlook: None },
        rng,
    }
}

#[test]
fn a_game_is_given_up_early_if_the_robot_cannot_reach_its_trap() {
    // A wall shuts the corner's nine cells off from the other 884.
    let is_rock = |pos: grid_core::Pos| pos.row().max(pos.col()) == 3;
    let rink = Rink::new(&Input::new(Grid::from_fn(30, 30, is_rock)).unwrap());
    let is_in_corner = |cell| rink.layout.pos(cell).row().max(rink.layout.pos(cell).col()) < 3;
    let play = |in_corner: bool| {
        let mut task = first_rollout(&rink, Rng::new(0));
        let mut traps = Trap::candidates(&rink).into_iter();
        task.trap = traps.find(|trap| is_in_corner(trap.middle) == in_corner).unwrap();
        task.pruning.incumbent = Some(f64::MAX);
        task.play(&rink, &mut Budget::new(&Options::default().effort(1_000), TIME_LIMIT))
    };
    assert!(play(true).is_none() && play(false).is_some());
}

#[test]
fn edited_openings_are_legal_and_harmless_and_often_strand_less() {
    let mut gains = 0;
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let input = Input::new(Grid::from_fn(30, 30, |_| rng.unit() < 0.25)).unwrap();
        let (rink, mut budget) =
            (Rink::new(&input), Budget::new(&Options::default().effort(1_000), TIME_LIMIT));
        let game = first_rollout(&rink, rng.fork()).play(&rink, &mut budget).unwrap();
        let trap = game.trap;
        let editor = Editor::new(&input, &rink);
        let Some(first) = editor.opening_of(&game, &mut budget) else { continue };
        let edited =
            (0..5).fold(first.clone(), |opening, _| editor.climb(opening, &mut rng, &mut budget));
        let distinct: std::collections::BTreeSet<_> = edited.rocks().iter().collect();
        assert_eq!(distinct.len(), edited.rocks().len());
        assert!(distinct.into_iter().all(|&rock| rink.is_free(rock) && !trap.contains(rock)));
        assert!(judged_loss(&input, &rink, edited.rocks()) < 0.01 && edited.cost <= first.cost);
        gains += usize::from(edited.cost < first.cost);
    }
    assert!(gains >= 4, "{gains}");
}

#[test]
fn the_full_scan_equals_each_rock_scored_alone() {
    for seed in 0..6 {
        let ((_, mut rollout, mut rng), mut scan) = (start(seed, 20), GainScan::default());
        for _ in 0..90 {
            rollout.step(&mut rng);
            let state = &rollout.state;
            for (cell, scanned) in state.game.rink.layout.all_cells().zip(scan.gains(state, 3.0)) {
                if state.game.rink.is_free(cell) {
                    assert!((scanned - gain(state, cell, 3.0)).abs() < 1e-6);
                } else {
                    assert_eq!(scanned, f32::NEG_INFINITY);
                }
            }
        }
    }
}

#[test]
fn a_rock_that_seals_a_room_is_charged_and_one_that_does_not_is_free() {
    let input: Input = "5 8\n..#..\n.....\n..#..\n####.\n##...".parse().unwrap();
    let rink = Rink::new(&input);
    let cell = |row, col| rink.layout.cell(grid_core::Pos::new(row, col));
    let trap = Trap::candidates(&rink)
        .into_iter()
        .find(|trap| trap.middle == cell(1, 3) && trap.contains(cell(0, 3)));
    let mut rollout = Rollout::new(&rink, trap.unwrap(), Weights::USUAL);
    rollout.prepare();
    assert!(CutoffSearch::default().stranded_by(&rollout.state, cell(1, 2), 0.0) > 0.0);
    assert_eq!(CutoffSearch::default().stranded_by(&rollout.state, cell(4, 2), 0.0), 0.0);
}
