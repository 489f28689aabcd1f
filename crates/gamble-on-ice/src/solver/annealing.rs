//! Annealing of the order by heat bath: a rock is taken out, and put back at a random turn that is
//! drawn by its Boltzmann weight.
//!
//! A step on the whole order takes time in the square of the free cells. So most of the work is done
//! on subgames, which are far cheaper: each pocket alone, and the last half, quarter, eighth and so on
//! of the rocks. Each round goes to the one that has lately saved most in a second.
//!
//! Invariant: an order is only ever replaced by a better one.

use super::subgame::{Cell, Subgame};
use super::{cost, order::Order, params::*, rink::Rink, rollout::Rollout};
use crate::{Input, bound};
use grid_core::{Budget, CellIndex, Rng};

/// Single precision misjudges a subgame's loss by less than this share.
const ROUNDING_SHARE: f32 = 2e-6;

/// The rocks of a subgame.
enum Part {
    /// Holds the cells, sorted.
    Pocket(Vec<CellIndex>),
    LastRocks(usize),
}

/// A part, and how well annealing it has paid.
struct Record {
    part: Part,
    /// The loss that its rounds have saved, with earlier ones discounted.
    saving: f64,
    /// What its latest round took.
    seconds: f64,
}

/// The best order that the budget allows. It ends early once many rounds have gained nothing.
pub(super) fn anneal(
    input: &Input,
    rink: &Rink,
    mut best: Order,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Order {
    let upper_bound = bound::by_pockets(input);
    let first_seconds = FIRST_ROUND_SHARE * budget.left();
    let hoped_saving = HOPED_SHARE * (best.loss - bound::least_loss(input));
    let untried = |part| Record { part, saving: hoped_saving, seconds: 0.0 };
    let mut records: Vec<Record> = parts(input, rink).into_iter().map(untried).collect();
    let (patience, mut rounds_since_gain) = (ANNEALING_PATIENCE * records.len(), 0);
    while best.score() < upper_bound && !budget.is_spent() && rounds_since_gain < patience {
        let rate = |record: &Record| record.saving / record.seconds;
        let record = records.iter_mut().max_by(|a, b| rate(a).total_cmp(&rate(b))).expect("a part");
        // Slow cooling pays, so a part gets twice as long each time, until it has time for all sweeps.
        let share = (first_seconds.max(2.0 * record.seconds) / budget.left()).min(1.0);
        let started = budget.elapsed();
        let saving = improve(&mut best, &record.part, share, rink, rng, budget);
        record.saving = SAVING_DISCOUNT * record.saving + saving;
        record.seconds = budget.elapsed() - started;
        rounds_since_gain = if saving > 0.0 { 0 } else { rounds_since_gain + 1 };
        budget.report(best.score(), false);
    }
    best
}

/// The parts of a game that are worth annealing.
fn parts(input: &Input, rink: &Rink) -> Vec<Part> {
    let turns = input.free_count();
    let halves = std::iter::successors(Some(turns), |&count| {
        (count >= 2 * MIN_LAST_ROCKS).then_some(count / 2)
    });
    let mut parts: Vec<Part> =
        halves.filter(|&count| count <= MAX_SUBGAME_ROCKS).map(Part::LastRocks).collect();
    for pocket in bound::pockets(input.rocks()) {
        if (MIN_POCKET_ROCKS..=MAX_SUBGAME_ROCKS.min(turns / 2)).contains(&pocket.len()) {
            let mut cells = Vec::from_iter(pocket.into_iter().map(|pos| rink.layout.cell(pos)));
            cells.sort_unstable();
            parts.push(Part::Pocket(cells));
        }
    }
    parts
}

/// Each thread cools one part once, in `share` of the budget. Keeps the best result, and returns the
/// loss that it saves.
fn improve(
    order: &mut Order,
    part: &Part,
    share: f64,
    rink: &Rink,
    rng: &mut Rng,
    budget: &mut Budget,
) -> f64 {
    let turn_count = order.rocks.len();
    let turns: Vec<usize> = match part {
        Part::Pocket(cells) => (0..turn_count)
            .filter(|&turn| cells.binary_search(&order.rocks[turn]).is_ok())
            .collect(),
        Part::LastRocks(count) => (turn_count - count..turn_count).collect(),
    };
    // Nothing that falls outside a pocket affects it, so only the last rocks need a replay.
    let first_turn = if matches!(part, Part::Pocket(_)) { 0 } else { turns[0] };
    let mut rollout = Rollout::without_trap(rink);
    budget.charge(cost::starting_nanos(&rollout.state));
    for (turn, &rock) in order.rocks[..first_turn].iter().enumerate() {
        rollout.play(rock);
        budget.charge(cost::turn_nanos(&rollout.state, turn, false));
        if turn.is_multiple_of(cost::TURNS_PER_CLOCK_READ) && budget.is_spent() {
            return 0.0;
        }
    }
    let subgame = Subgame::new(&rollout, &order.rocks, &turns);

    let rngs = (0..budget.threads()).map(|_| rng.fork()).collect();
    let cooled = budget.par_map(rngs, |mut rng, budget| {
        budget.with_share(share, |budget| cool(subgame.clone(), turn_count, &mut rng, budget))
    });
    let best = cooled.into_iter().flatten().max_by(|a, b| a.saving.total_cmp(&b.saving));
    let Some(Cooled { saving, cells }) = best else { return 0.0 };
    let rocks = Vec::from_iter(cells.into_iter().map(|cell| order.rocks[turns[usize::from(cell)]]));
    turns.into_iter().zip(rocks).for_each(|(turn, rock)| order.rocks[turn] = rock);
    order.loss -= saving;
    saving
}

/// An order of a subgame's cells, and the loss that it saves.
struct Cooled {
    cells: Vec<Cell>,
    saving: f64,
}

/// The best order that one cooling comes across, if that is better than the subgame's own.
fn cool(
    mut subgame: Subgame,
    turn_count: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<Cooled> {
    let count = subgame.cell_count();
    let mut order: Vec<Cell> = (0..count as Cell).collect();
    let started = budget.elapsed();
    let first_loss = subgame.price_last_rock(&order, budget)?[count - 1];
    let affordable_sweeps = budget.left() / (count as f64 * (budget.elapsed() - started));

    // No one heat suits every rink. A quick cooling cannot mend what much heat breaks.
    let random_heat = MIN_START_HEAT * (MAX_START_HEAT / MIN_START_HEAT).powf(rng.unit());
    let mut heat = random_heat.min(MIN_START_HEAT + HEAT_PER_SWEEP * affordable_sweeps);
    if affordable_sweeps > SWEEPS_PER_COOLING as f64 && rng.unit() < RESTART_CHANCE {
        rng.shuffle(&mut order);
        heat = MAX_START_HEAT;
    }

    let (mut best_loss, mut best) = (first_loss, None);
    let (steps, mut sweep) = (SWEEPS_PER_COOLING * count, order.clone());
    for step in 0..steps {
        if step.is_multiple_of(count) {
            rng.shuffle(&mut sweep);
        }
        let moved = sweep[step % count];
        order.retain(|&cell| cell != moved);
        order.push(moved);
        let Some(losses) = subgame.price_last_rock(&order, budget) else { break };
        let cheapest = (0..count).min_by(|&a, &b| losses[a].total_cmp(&losses[b]))?;
        if losses[cheapest] < best_loss * (1.0 - ROUNDING_SHARE) {
            let mut cells = order.clone();
            cells[cheapest..].rotate_right(1);
            best_loss = losses[cheapest];
            best = Some(Cooled { cells, saving: f64::from(first_loss - best_loss) });
        }
        let progress = budget.used().max(step as f64 / steps as f64);
        let temperature = heat * (END_HEAT / heat).powf(progress) / turn_count as f64;
        let slot = boltzmann_draw(&losses, losses[cheapest], temperature as f32, rng);
        order[slot..].rotate_right(1);
    }
    best
}

/// A random index, each with the weight exp(−loss ÷ temperature). `least` is the least of the losses.
fn boltzmann_draw(losses: &[f32], least: f32, temperature: f32, rng: &mut Rng) -> usize {
    let mut total = 0.0;
    let running_total = |loss: &f32| {
        // Most weights are too small to count, and `exp` is slow.
        let exponent = (least - loss) / temperature;
        total += if exponent > -12.0 { exponent.exp() } else { 0.0 };
        total
    };
    let totals: Vec<f32> = losses.iter().map(running_total).collect();
    let drawn = total * rng.unit() as f32;
    totals.partition_point(|&total| total < drawn)
}
