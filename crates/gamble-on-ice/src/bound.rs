//! The provable maximum, from how much probability each pocket of the rink can hold on few cells.
//!
//! The README has the proof. It takes one flood fill and a sort. It is tested against brute force.

use crate::{Input, exact, rules::points};
use grid_core::{Dir, Grid, Pos};

/// No legal answer scores more. On a rink of up to nine free cells, this is the optimum.
///
/// ```
/// // The last two cells of these three can hold 2/3 of the probability, and the last one 1/3.
/// assert_eq!(gamble_on_ice::bound(&"2 1\n.#\n..\n".parse()?), 500_000);
/// # Ok::<(), gamble_on_ice::ParseError>(())
/// ```
pub fn bound(input: &Input) -> i64 {
    exact::optimum(input).map_or_else(|| by_pockets(input), |(_, optimum)| optimum)
}

/// The bound that holds on a rink of any size.
pub(crate) fn by_pockets(input: &Input) -> i64 {
    // The judge's floating-point error could round a perfect answer up where we round down.
    const ROUNDING_ALLOWANCE: f64 = 1e-9;
    let free = input.free_count();
    points((free - 1) as f64 - least_loss(input) + ROUNDING_ALLOWANCE, free)
}

/// Every answer loses this many turns of expected earnings.
pub(crate) fn least_loss(input: &Input) -> f64 {
    let losses =
        (0..).zip(weights(input)).map(|(turns_lost, weight)| f64::from(turns_lost) * weight);
    losses.sum::<f64>() / input.free_count() as f64
}

/// The last k free cells hold no more than the first k of these. A weight of 1 is the probability with
/// which one cell starts.
pub(crate) fn weights(input: &Input) -> Vec<f64> {
    let mut weights = Vec::new();
    for pocket in pockets(input.rocks()) {
        if pocket.iter().any(|&pos| is_middle_of_three(input, pos)) {
            weights.extend([pocket.len() as f64 / 2.0; 2]);
        } else {
            weights.extend(std::iter::repeat_n(1.0, pocket.len()));
        }
    }
    weights.sort_by(|a, b| b.total_cmp(a));
    weights
}

fn is_middle_of_three(input: &Input, pos: Pos) -> bool {
    let is_between =
        |dir: Dir| input.is_free(pos.step(dir)) && input.is_free(pos.step(dir.opposite()));
    is_between(Dir::Up) || is_between(Dir::Left)
}

/// The connected components of the free cells.
pub(crate) fn pockets(rocks: &Grid<bool>) -> Vec<Vec<Pos>> {
    let mut is_closed = rocks.clone();
    let mut pockets = Vec::new();
    for start in rocks.positions() {
        let (mut pocket, mut pending) = (Vec::new(), vec![start]);
        while let Some(pos) = pending.pop() {
            if is_closed.get(pos) == Some(&false) {
                is_closed[pos] = true;
                pocket.push(pos);
                pending.extend(Dir::ALL.map(|dir| pos.step(dir)));
            }
        }
        if !pocket.is_empty() {
            pockets.push(pocket);
        }
    }
    pockets
}

#[cfg(test)]
mod tests {
    use super::*;
    use grid_core::Rng;

    #[test]
    fn no_order_beats_the_formula_which_the_checker_shares() {
        let mut rng = Rng::new(1);
        // By whether there are several pockets, how often the formula is missed and reached.
        let mut counts = [[0; 2]; 2];
        for _ in 0..4_000 {
            let (size, density) = (rng.range(2..5), rng.unit());
            let rocks = Grid::from_fn(size, size, |_| rng.unit() < density);
            let Some(input) = Input::new(rocks).ok().filter(|input| input.free_count() <= 7) else {
                continue;
            };
            let (optimum, formula) = (bound(&input), by_pockets(&input));
            assert!(optimum <= formula, "{input}");
            let board = grid_check::Board { cols: size, cells: input.rocks().cells() };
            assert_eq!(grid_check::ice::most_points(board), formula, "{input}");
            counts[usize::from(pockets(input.rocks()).len() > 1)]
                [usize::from(optimum == formula)] += 1;
        }
        assert!(counts.as_flattened().iter().all(|&count| count > 30), "{counts:?}");
    }
}
