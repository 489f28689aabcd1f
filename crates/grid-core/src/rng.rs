//! The solvers' random numbers.

use std::ops::Range;

/// A small, fast generator (wyrand). Not for cryptography.
///
/// ```
/// let mut rng = grid_core::Rng::new(7);
/// assert!(rng.below(6) < 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// A number in `range`, or its start if it is empty.
    #[inline]
    #[doc(alias = "gen_range")]
    pub fn range(&mut self, range: Range<usize>) -> usize {
        range.start + self.below(range.len())
    }

    /// Puts `items` in a uniformly random order, by the Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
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
    fn a_range_gives_all_its_numbers_and_no_others() {
        let mut rng = Rng::new(0);
        let drawn: std::collections::BTreeSet<_> = (0..100).map(|_| rng.range(3..6)).collect();
        assert_eq!(Vec::from_iter(drawn), [3, 4, 5]);
        assert_eq!(rng.range(7..7), 7);
    }

    #[test]
    fn a_shuffle_gives_every_order_equally_often() {
        let mut rng = Rng::new(0);
        let mut counts = std::collections::HashMap::new();
        for _ in 0..60_000 {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert!(counts.len() == 6 && counts.values().all(|count| (9_600..10_400).contains(count)));
    }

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
