//! Boards in the contest's distribution.

use crate::{Input, input::MAX_SIDE};
use grid_core::{Grid, InputError, Shape};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

const CONTEST_SIZE: usize = 30;

/// The board for `seed`: 30 × 30 heights, uniform from 1 to 100.
pub fn generate(seed: u64) -> Input {
    generate_with(seed, &Shape::default()).expect("a contest board is valid")
}

/// A square board of another size, or on which only a share of the cells is above 0.
pub fn generate_with(seed: u64, shape: &Shape) -> Result<Input, InputError> {
    let size = shape.size().unwrap_or(CONTEST_SIZE);
    InputError::check_size("the size", size, MAX_SIDE)?;
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    let mut heights: Vec<u16> = (0..size * size).map(|_| rng.gen_range(1..=100)).collect();
    if let Some(raised) = shape.occupied(heights.len())? {
        heights[raised..].fill(0);
        heights.shuffle(&mut rng);
    }
    Input::new(Grid::from_vec(size, size, heights))
}
