//! The contest's generator.

use crate::{Input, input::MAX_SIZE};
use grid_core::{Grid, InputError, Shape};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

const CONTEST_SIZE: usize = 40;

/// The official generator's rink for `seed`: 40 × 40 with 160 to 400 rocks.
pub fn generate(seed: u64) -> Input {
    generate_with(seed, &Shape::default()).expect("a contest rink is valid")
}

/// A rink of another size or density of rocks; by default 10% to 25% of the cells are rocks.
///
/// At another size N, this is the official generator's rink only if 10 divides N², because the
/// fewest rocks, N² / 10, is rounded down here.
pub fn generate_with(seed: u64, shape: &Shape) -> Result<Input, InputError> {
    let size = shape.size().unwrap_or(CONTEST_SIZE);
    InputError::check_size("the size", size, MAX_SIZE)?;
    let cells = size * size;
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    // The official generator draws an i32; another type would use the stream differently.
    let drawn = rng.gen_range(cells as i32 / 10..=cells as i32 / 4) as usize;
    let mut order: Vec<usize> = (0..cells).collect();
    order.shuffle(&mut rng);
    let mut rocks = vec![false; cells];
    for &cell in &order[..shape.occupied(cells)?.unwrap_or(drawn)] {
        rocks[cell] = true;
    }
    Input::new(Grid::from_vec(size, size, rocks))
}
