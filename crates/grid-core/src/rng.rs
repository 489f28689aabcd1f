//! The solvers' random numbers.

/// A small, fast generator (wyrand). Not for cryptography.
///
/// ```
/// let mut rng = grid_core::Rng::new(7);
/// assert!(rng.below(6) < 6);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The same seed gives the same numbers on every machine.
    pub fn new(seed: u64) -> Rng {
        Rng(seed)
    }

    /// A new generator seeded from this one, for a thread or a task.
    pub fn fork(&mut self) -> Rng {
        Rng(self.bits())
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    /// A number in `0..end`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.bits()) * end as u128) >> 64) as usize
    }

    /// A number in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_of_draws_are_even() {
        let mut rng = Rng::new(0);
        let mut counts = [[0; 5]; 4];
        for _ in 0..200_000 {
            counts[(rng.unit() * 4.0) as usize][rng.below(5)] += 1;
        }
        assert!(counts.as_flattened().iter().all(|count| (9_600..10_400).contains(count)));
    }
}
