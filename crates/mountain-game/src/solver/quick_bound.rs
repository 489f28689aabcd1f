//! The part of the bound that a solve has time for. It lets the search stop early, and tells the caller the gap.

use super::cost;
use crate::Input;
use crate::relaxation::program::Program;
use crate::relaxation::{duality, flow, pdhg};
use grid_core::Budget;

/// The flow may take this share of the time.
const FLOW_SHARE: f64 = 0.08;
/// The linear program may take this share.
const BOUND_SHARE: f64 = 0.02;
/// It is restarted this often.
const BOUND_RUNS: usize = 3;
/// On a contest board it needs about 200 iterations in all to draw level with the flow.
const ITERATIONS_PER_BOUND_RUN: usize = 100;
/// A run cannot be stopped, so a larger program would delay a stop by more than a tenth of a second.
const MAX_BOUND_VARIABLES: usize = 400_000;

/// No answer has fewer moves. It is 0 if there is no time at all.
pub fn fewest_moves(input: &Input, budget: &mut Budget) -> usize {
    if budget.is_spent() {
        return 0;
    }
    let by_flow = budget.with_share(FLOW_SHARE, |budget| by_flow(input, budget));
    by_flow.max(by_program(input, budget))
}

fn by_flow(input: &Input, budget: &mut Budget) -> usize {
    let ends = flow::fewest_ends_while(input, |searched_cells| {
        budget.charge(cost::NANOS_PER_FLOW_CELL * searched_cells);
        !budget.is_spent()
    });
    ends.iter().sum()
}

fn by_program(input: &Input, budget: &mut Budget) -> usize {
    let variables = Program::size(input);
    let nanos = cost::NANOS_PER_BOUND_VARIABLE * variables;
    if variables > MAX_BOUND_VARIABLES || cost::seconds(nanos) > BOUND_SHARE * budget.left() {
        return 0;
    }
    budget.charge(nanos);
    let mut program = Program::new(input);
    for _ in (0..BOUND_RUNS).take_while(|_| !budget.is_stopped()) {
        pdhg::iterate(&mut program, ITERATIONS_PER_BOUND_RUN);
    }
    input.blocks().saturating_sub(duality::link_bound(&program))
}
