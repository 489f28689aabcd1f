//! Parks in the contest's distribution.

use crate::{Input, input::MAX_SIZE};
use grid_core::{Grid, InputError, Shape};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

/// The contest's three values of α, in thousandths.
const TREES_PER_THOUSAND: [u64; 3] = [100, 20, 4];

/// The park for `seed`: n from 100 to 800, and from αn² up to 2αn² trees. As a third of the
/// contest's cases have each α, seeds take 0.1, 0.02 and 0.004 in turn.
pub fn generate(seed: u64) -> Input {
    generate_with(seed, &Shape::default()).expect("a contest park has a route")
}

/// A park of another size or density of trees. Fails if it has no closed route.
pub fn generate_with(seed: u64, shape: &Shape) -> Result<Input, InputError> {
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    let size = shape.size().unwrap_or(rng.gen_range(100..=800u32) as usize);
    InputError::check_size("the size", size, MAX_SIZE)?;
    let squares = size * size;
    let thousandths = TREES_PER_THOUSAND[(seed % 3) as usize] * squares as u64;
    let (fewest, end) = (thousandths.div_ceil(1000), (2 * thousandths).div_ceil(1000));
    let drawn = if fewest < end { rng.gen_range(fewest..end) as usize } else { 0 };
    let mut trees = vec![false; squares];
    trees[..shape.occupied(squares)?.unwrap_or(drawn)].fill(true);
    trees.shuffle(&mut rng);
    Input::new(Grid::from_vec(size, size, trees))
}
