pub use grid_core::Rng;

pub fn noisy(rng: &mut Rng, value: usize) -> usize {
    value + rng.below(10)
}
