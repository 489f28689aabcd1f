//! Every row of the program against real answers, and the certificate against any prices.

use super::*;
use crate::relaxation::program::{LANES, Term};
use crate::{Options, State, solve_detailed, solve_with};
use grid_core::{Grid, Rng};

/// Heights that lie close together, so that many cuts mix levels.
fn random_board(rng: &mut Rng) -> Input {
    let (rows, cols) = (rng.range(2..7), rng.range(2..7));
    let (lowest, spread) = (rng.below(10), rng.range(2..12));
    Input::new(Grid::from_fn(rows, cols, |_| (lowest + rng.below(spread)) as u16)).unwrap()
}

/// Per variable, 1 if a good answer with this seed has that link, as the judge sees it.
fn links_of_an_answer(input: &Input, program: &Program, seed: u64) -> Vec<u16> {
    let output = solve_with(input, &Options::default().effort(2).seed(seed));
    let mut links = vec![0; program.values.len()];
    let mut state = State::new(input);
    for &pos in output.cells() {
        state.apply(pos).unwrap();
        if let [.., previous, _] = *state.current_move() {
            let (cell, dir) = (program.layout.cell(previous), previous.direction_to(pos).unwrap());
            let term = Term { cell, dir, level: usize::from(state.heights()[pos]) + 2 };
            links[program.variable(term).unwrap() as usize] = 1;
        }
    }
    links
}

#[test]
fn no_answer_breaks_any_row_or_cut_and_many_meet_a_cut() {
    let mut rng = Rng::new(1);
    let mut tight_cuts = 0;
    for _ in 0..60 {
        let input = random_board(&mut rng);
        let mut program = Program::new(&input);
        let first_cut = program.rows.len();
        for _ in 0..4 {
            pdhg::iterate(&mut program, 50);
            cuts::update(&mut program, first_cut);
        }
        for seed in 0..8 {
            let links = links_of_an_answer(&input, &program, seed);
            for (index, row) in program.rows.iter().enumerate() {
                for lane in 0..LANES {
                    let terms = program.terms[row.terms()].iter();
                    let used: u16 = terms.map(|&term| links[term as usize + lane]).sum();
                    assert!(used <= row.limit, "{input}");
                    tight_cuts += usize::from(index >= first_cut && used == row.limit);
                }
            }
        }
    }
    assert!(tight_cuts > 1_000, "{tight_cuts}");
}

/// Flat bases and separate plateaus are where the bound counts connected parts and caps levels.
#[test]
fn no_answer_beats_the_relaxation_on_rough_boards_or_on_plateaus() {
    let mut rng = Rng::new(5);
    for has_plateaus in [false, true] {
        let board = || {
            let (rows, cols, base) = (rng.range(1..4), rng.range(2..6), rng.range(1..5));
            let plateaus = [0, base, base, base, base, base + 1, base + 2];
            let height =
                |_| if has_plateaus { plateaus[rng.below(7)] } else { rng.below(6) } as u16;
            Input::new(Grid::from_fn(rows, cols, height)).unwrap()
        };
        let is_tiny =
            |input: &Input| exact::entries(input).is_some_and(|entries| entries < 200_000);
        let mut tight = 0;
        for input in std::iter::repeat_with(board).filter(is_tiny).take(400) {
            let (optimum, relaxed) = (bound(&input), by_relaxation(&input));
            assert!(optimum <= relaxed, "{input}");
            tight += usize::from(optimum == relaxed);
        }
        assert!(tight > 340, "{tight}");
    }
}

#[test]
fn the_certificate_holds_for_any_prices_at_all() {
    let mut rng = Rng::new(2);
    for _ in 0..60 {
        let input = random_board(&mut rng);
        let mut program = Program::new(&input);
        pdhg::iterate(&mut program, 200);
        let links: u16 = links_of_an_answer(&input, &program, 0).iter().sum();
        for spoiled in [f32::NAN, f32::INFINITY, -1e30, -0.3, 1e-9, 0.7] {
            let row = rng.below(program.rows.len());
            program.rows[row].prices = [spoiled; LANES];
            assert!(duality::link_bound(&program) >= links.into());
        }
    }
}

/// Without cuts the program covers even a tiny flat level with cycles, so many levels are capped.
#[test]
fn capped_levels_and_the_rest_of_the_program_never_exclude_the_optimum() {
    let mut rng = Rng::new(4);
    let (mut capped, mut tighter) = (0, 0);
    for _ in 0..200 {
        let (rows, cols, base) = [(2, 2, 7), (2, 3, 3), (2, 4, 2)][rng.below(3)];
        let input = Input::new(Grid::from_fn(rows, cols, |_| base + rng.below(3) as u16)).unwrap();
        let optimum = solve_detailed(&input, &Options::default().effort(1_000));
        let mut program = Program::new(&input);
        pdhg::iterate(&mut program, 200);
        let uncapped_links = duality::link_bound(&program);
        if let Some((capped_links, _)) = cap_levels(&mut program, &flow::fewest_ends(&input)) {
            pdhg::iterate(&mut program, 200);
            let links = capped_links + duality::link_bound(&program);
            assert!(optimum.optimal && points(input.blocks() - links) >= optimum.score, "{input}");
            capped += 1;
            tighter += usize::from(links < uncapped_links);
        }
    }
    assert!(capped > 100 && tighter > 100, "{capped} {tighter}");
}

#[test]
fn cuts_tighten_the_bound_beyond_the_flow_and_the_plain_program() {
    let mut rng = Rng::new(3);
    let input = Input::new(Grid::from_fn(14, 14, |_| rng.range(1..50) as u16)).unwrap();
    let mut plain = Program::new(&input);
    pdhg::iterate(&mut plain, 1_000);
    let by_plain_program = input.blocks() - duality::link_bound(&plain);
    assert!(flow::fewest_moves(&input) < by_plain_program);
    assert!(bound(&input) < points(by_plain_program));
}
