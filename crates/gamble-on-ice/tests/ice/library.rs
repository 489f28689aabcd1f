//! Improving, stopping and explaining.

use crate::{best_order, naive_score, random_rink, row_major};
use gamble_on_ice::*;
use grid_core::Rng;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

fn effort(units: u64) -> Options {
    Options::default().effort(units)
}

/// Some rinks, each with a good answer of which a random stretch is shuffled.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Input, Output)> {
    let mut rng = Rng::new(seed);
    let case = move || {
        let input = random_rink(&mut rng, 16)?;
        let mut order = solve_with(&input, &effort(1)).cells().to_vec();
        let (first, last) = (rng.below(order.len()), rng.below(order.len() + 1));
        rng.shuffle(&mut order[first.min(last)..last]);
        Some((input, order.into()))
    };
    std::iter::repeat_with(case).flatten().take(count)
}

#[test]
fn rinks_of_up_to_nine_cells_get_their_optimum() {
    let mut rng = Rng::new(4);
    let rinks = std::iter::repeat_with(|| random_rink(&mut rng, 4)).flatten();
    let mut wanted = [0, 0, 9, 30, 30, 30, 30, 20, 8, 1];
    for input in rinks.take(5_000) {
        let Some(left @ 1..) = wanted.get_mut(input.free_cells().count()) else { continue };
        *left -= 1;
        let best = best_order(&input, &mut row_major(&input).cells().to_vec(), 0);
        let units = if input.free_cells().count() <= 8 { 0 } else { 200 };
        let solution = solve_detailed(&input, &effort(units));
        assert_eq!((solution.score, solution.optimal), (best, true), "{input}");
        assert_eq!(naive_score(&input, solution.output.cells()), best);
        assert_eq!(solve(&input), solution.output);
    }
    assert_eq!(wanted, [0; 10]);
}

#[test]
fn an_improved_answer_is_legal_and_never_worse() {
    let mut gains = 0;
    for (case, (input, start)) in (0..).zip(cases(5, 400)) {
        let options = effort(case % 4).threads(1 + case as usize % 3);
        let solution = improve(&input, &start, &options).unwrap();
        assert_eq!(score(&input, &solution.output), Ok(solution.score), "{input}");
        let gain = solution.score - score(&input, &start).unwrap();
        assert!(gain >= 0, "{input}");
        gains += usize::from(gain > 0);
    }
    assert!(gains > 150, "{gains}");
}

#[test]
fn a_start_with_a_poor_end_keeps_its_good_opening() {
    let (mut warm, mut cold) = (0, 0);
    for seed in 0..6 {
        let input = generate_with(seed, &Shape::default().with_density(0.25)).unwrap();
        let mut order = solve_with(&input, &effort(300)).cells().to_vec();
        let last_tenth = order.len() * 9 / 10;
        order[last_tenth..].reverse();
        let start = Output::from(order);
        let fresh = solve_detailed(&input, &effort(10)).score;
        assert!(score(&input, &start).unwrap() < fresh);
        cold += fresh;
        warm += improve(&input, &start, &effort(10)).unwrap().score;
    }
    assert!(warm > cold + 100, "{warm} {cold}");
}

#[test]
fn an_illegal_start_is_refused() {
    let (input, start) = (generate(0), Output::from(vec![Pos::new(40, 0)]));
    let refusal = Violation::new(0, Rule::Outside(Pos::new(40, 0)));
    assert_eq!(improve(&input, &start, &effort(1)), Err(refusal.clone()));
    assert_eq!(explain(&input, &start), Err(refusal));
}

#[test]
fn the_stop_flag_ends_an_endless_search_with_its_best_answer() {
    let input = generate_with(0, &Shape::default().with_density(0.25)).unwrap();
    let flag = Arc::new(AtomicBool::new(false));
    let setter = flag.clone();
    let options = effort(1 << 40).stop_flag(flag).on_progress(move |progress| {
        assert!(progress.used < 1e-9);
        setter.store(true, Ordering::Relaxed);
    });
    let solution = solve_detailed(&input, &options);
    assert!(solution.score > 990_000 && !solution.optimal);
    assert_eq!(improve(&input, &solution.output, &options), Ok(solution));
}

#[test]
fn the_stop_flag_ends_the_annealing_with_what_it_has_reported() {
    let input = generate_with(0, &Shape::default().with_density(0.5)).unwrap();
    for threads in [1, 2] {
        let flag = Arc::new(AtomicBool::new(false));
        let (setter, (sender, reports)) = (flag.clone(), std::sync::mpsc::channel());
        // Herding has stopped long before half of the effort is used.
        let options = effort(1_000).threads(threads).stop_flag(flag).on_progress(move |progress| {
            setter.fetch_or(progress.used > 0.5, Ordering::Relaxed);
            sender.send((progress.used, progress.points)).unwrap();
        });
        let found = solve_detailed(&input, &options).score;
        let reports = Vec::from_iter(reports.try_iter());
        let first_to_stop = reports.iter().find(|(used, _)| *used > 0.5).unwrap();
        assert!(first_to_stop.0 < 0.55 && first_to_stop.1 <= found, "{first_to_stop:?} {found}");
        assert!(found < solve_detailed(&input, &effort(1_000).threads(threads)).score);
    }
}

#[test]
fn an_explanation_adds_up_to_the_score() {
    for (input, output) in cases(6, 200) {
        let explanation = explain(&input, &output).unwrap();
        assert_eq!(explanation.score, score(&input, &output).unwrap());
        let losses = || explanation.turns.iter().map(|turn| turn.points_lost);
        assert!((1e6 - losses().sum::<f64>() - explanation.score as f64).abs() < 0.5001);
        let most = explanation.turns.iter().map(|turn| turn.gap).fold(0.0, f64::max);
        assert!(explanation.costliest.first().map_or(most < 0.01, |worst| worst.gap == most));

        let turn = explanation.turns[explanation.turns.len() / 2];
        let alive = |turn| explanation.distribution(turn).unwrap().cells().iter().sum::<f64>();
        assert!((alive(turn.turn) - turn.survival).abs() < 1e-12);
        assert!((alive(turn.turn - 1) - turn.survival - turn.crushed).abs() < 1e-12);
        assert_eq!(explanation.distribution(output.cells().len() + 1), None);
    }
}
