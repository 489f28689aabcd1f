//! From prices to a proof, by weak duality in whole numbers.
//!
//! Take any prices y ≥ 0 for the constraints Ax ≤ b. For every x from 0 to 1 that meets them,
//!
//! ```text
//!   Σ x  ≤  Σ x + y·(b − Ax)  =  y·b + Σ x (1 − Aᵀy)  ≤  y·b + Σ max(0, 1 − Aᵀy).
//! ```
//!
//! So it does not matter how good the prices are, or how they were rounded. They are turned into fixed
//! point first, and the sum is then exact. It takes one pass, and is tested with random prices.

use crate::relaxation::program::{LANES, Program};

/// The number 1 in fixed point.
pub const ONE: i64 = 1 << 20;

/// A price above 1 never helps, and the cap rules out overflow. The cast turns NaN into 0.
#[inline]
pub fn fixed_point(prices: [f32; LANES]) -> [i64; LANES] {
    prices.map(|price| ((price * ONE as f32) as i64).clamp(0, ONE))
}

/// No answer has more links.
pub fn link_bound(program: &Program) -> usize {
    let mut gains = vec![ONE; program.is_link.len()];
    let mut total = 0;
    for row in &program.rows {
        let prices = fixed_point(row.prices);
        total += i64::from(row.limit) * prices.iter().sum::<i64>();
        for &term in &program.terms[row.terms()] {
            for (gain, price) in gains[term as usize..].iter_mut().zip(prices) {
                *gain -= price;
            }
        }
    }
    let links = gains.iter().zip(&program.is_link).filter(|(_, is_link)| **is_link);
    total += links.map(|(&gain, _)| gain.max(0)).sum::<i64>();
    (total / ONE) as usize
}
