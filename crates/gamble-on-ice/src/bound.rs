//! The provable maximum.

use crate::{Input, score::points};

/// No legal answer scores more: the last cell standing holds at most half the probability.
///
/// ```
/// assert_eq!(gamble_on_ice::bound(&"2 1\n.#\n..\n".parse()?), 750_000);
/// # Ok::<(), gamble_on_ice::ParseError>(())
/// ```
pub fn bound(input: &Input) -> i64 {
    // The judge's floating-point error could round a perfect answer up where we round down.
    const ROUNDING_ALLOWANCE: f64 = 1e-9;
    let free = input.free_count();
    points(free as f64 - 1.5 + ROUNDING_ALLOWANCE, free)
}
