//! The provable maximum: the better of a flow for each level and a linear program over all levels.
//!
//! The program is solved by a cutting-plane method. Its work is counted and not timed, and it uses
//! only arithmetic that IEEE 754 fixes, so the bound is the same on every run.

mod cuts;
#[cfg(test)]
mod tests;

use crate::relaxation::{duality, flow, pdhg, program::LOWEST, program::Program};
use crate::{Input, exact, rules::points};

/// A larger program would need more than about 750 MiB, so only the flow is used.
const MAX_VARIABLES: usize = 16_000_000;
/// Iterations times variables. This caps the time for a large board at about 20 s.
const MAX_WORK: usize = 2_000_000_000;
/// More would add less than a move on a contest board.
const MAX_ITERATIONS: usize = 3_400;
/// Iterations between searches for cuts.
const ITERATIONS_PER_ROUND: usize = 200;
/// A level is capped if the program exceeds the flow there by this many links. Less is mostly noise.
const MIN_EXCESS_TO_CAP: f64 = 0.3;

/// No legal answer scores more. It takes a few seconds on a contest board, and up to 30 s and 1,024 MiB
/// on the largest. On a tiny board it is the optimum.
///
/// ```
/// assert_eq!(mountain_game::bound(&"3 2 1".parse()?), 100_000 - 3);
/// # Ok::<(), mountain_game::ParseError>(())
/// ```
pub fn bound(input: &Input) -> i64 {
    exact::optimum(input).map_or_else(|| by_relaxation(input), |(_, moves)| points(moves))
}

/// The bound that holds on a board of any size.
fn by_relaxation(input: &Input) -> i64 {
    let fewest_ends = flow::fewest_ends(input);
    let by_program = input.blocks() - most_links(input, &fewest_ends, &mut |_, _, _| {});
    points(by_program.max(fewest_ends.iter().sum()))
}

/// No answer has more links than this. `on_limit` is told of each limit on the way, with the program whose
/// prices prove it, and the levels that the flow has capped.
pub(crate) fn most_links(
    input: &Input,
    fewest_ends: &[usize],
    on_limit: &mut dyn FnMut(usize, &Program, &[usize]),
) -> usize {
    let variables = Program::size(input);
    let mut most_links = input.blocks();
    if variables > MAX_VARIABLES {
        return most_links;
    }
    let iterations = MAX_ITERATIONS.min(MAX_WORK / variables);
    let rounds = (iterations / ITERATIONS_PER_ROUND).max(1);
    let mut program = Program::new(input);
    let first_cut = program.rows.len();
    for round in 1..=rounds {
        pdhg::iterate(&mut program, iterations / rounds);
        let links = duality::link_bound(&program);
        on_limit(links, &program, &[]);
        most_links = most_links.min(links);
        // The last cuts get two rounds to settle.
        let new_cuts = if round + 2 <= rounds { cuts::update(&mut program, first_cut) } else { 0 };
        let links_used: f64 = program.values.iter().copied().map(f64::from).sum();
        let has_converged = new_cuts == 0 && (0.0..1.0).contains(&(links_used - most_links as f64));
        if has_converged {
            break;
        }
    }
    if let Some((capped_links, levels)) = cap_levels(&mut program, fewest_ends) {
        pdhg::iterate(&mut program, iterations / rounds);
        let links = capped_links + duality::link_bound(&program);
        on_limit(links, &program, &levels);
        most_links = most_links.min(links);
    }
    most_links
}

/// Takes the levels on which the flow allows fewer links out of the program, if there are any. Returns
/// how many it allows there, and those levels.
///
/// The cuts are too small to stop the program from covering a flat level with long cycles. Its
/// constraints only limit sums of links, so they still hold for the links of the other levels.
fn cap_levels(program: &mut Program, fewest_ends: &[usize]) -> Option<(usize, Vec<usize>)> {
    let (mut capped_links, mut levels) = (0, Vec::new());
    for (level, ends) in fewest_ends.iter().enumerate().skip(LOWEST) {
        let cap = program.cells_reaching(level).len() - ends;
        let variables = program.variables_at(level);
        let used: f64 = variables.iter().map(|&variable| f64::from(program.values[variable])).sum();
        if used > cap as f64 + MIN_EXCESS_TO_CAP {
            capped_links += cap;
            levels.push(level);
            for variable in variables {
                (program.is_link[variable], program.values[variable]) = (false, 0.0);
            }
        }
    }
    (!levels.is_empty()).then_some((capped_links, levels))
}
