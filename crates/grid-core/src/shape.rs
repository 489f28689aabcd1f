//! What a generator is asked for.

use crate::InputError;

/// Overrides for the size and density of generated boards. The default overrides nothing.
///
/// ```
/// let shape = grid_core::Shape::default().with_size(20).with_density(0.1);
/// assert_eq!(shape.size(), Some(20));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    size: Option<usize>,
    density: Option<f64>,
}

impl Shape {
    /// Fixes the side of the board.
    #[must_use]
    pub fn with_size(self, size: usize) -> Shape {
        Shape { size: Some(size), ..self }
    }

    /// Fixes the share of cells that hold something: a rock, a tree or a mountain.
    #[must_use]
    pub fn with_density(self, density: f64) -> Shape {
        Shape { density: Some(density), ..self }
    }

    /// The side of the board, if it is fixed.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    /// How many of `cells` hold something, if the density is fixed. It must be from 0 to 1.
    pub fn occupied(&self, cells: usize) -> Result<Option<usize>, InputError> {
        match self.density {
            Some(density) if !(0.0..=1.0).contains(&density) => Err(InputError::OutOfRange(
                format!("the density is {density}, but must be from 0 to 1"),
            )),
            density => Ok(density.map(|density| (density * cells as f64).round() as usize)),
        }
    }
}
