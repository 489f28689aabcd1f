//! Sets of sides, and the lengths that they give in whole numbers.

use grid_core::{Dir, Grid, Pos};

/// A length in 452ths. With π as 355/113 a turn is a whole number, and too long by under one part
/// in ten million, so bounds stay bounds.
pub type Length = i64;

pub const STRAIGHT: Length = 452;
pub const TURN: Length = 355;
/// Two turns: the most that one square can give.
pub const FULL: Length = 2 * TURN;

/// Some of the four sides of a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    pub const NONE: Sides = Sides(0);
    pub const VERTICAL: Sides = Sides(0b0101);
    pub const HORIZONTAL: Sides = Sides(0b1010);
    pub const ALL: Sides = Sides(0b1111);

    pub fn from_fn(mut has: impl FnMut(Dir) -> bool) -> Sides {
        Sides(Dir::ALL.into_iter().map(|dir| u8::from(has(dir)) << dir as u8).sum())
    }

    #[inline]
    pub fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    #[inline]
    pub fn toggle(&mut self, dir: Dir) {
        self.0 ^= 1 << dir as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Dir> {
        Dir::ALL.into_iter().filter(move |&dir| self.has(dir))
    }

    pub fn is_odd(self) -> bool {
        self.0.count_ones() % 2 == 1
    }

    /// The length of a route through an even set of sides.
    pub fn length(self) -> Length {
        // Sums, as a `match` would be hard to predict.
        let is_straight = (self == Sides::VERTICAL) | (self == Sides::HORIZONTAL);
        let passes = Length::from(self != Sides::NONE) + Length::from(self == Sides::ALL);
        TURN * passes + (STRAIGHT - TURN) * Length::from(is_straight)
    }
}

/// The sides that are in one set but not both.
impl std::ops::BitXor for Sides {
    type Output = Sides;

    #[inline]
    fn bitxor(self, other: Sides) -> Sides {
        Sides(self.0 ^ other.0)
    }
}

/// The length that `used` gives on `squares`.
pub fn length_on(used: &Grid<Sides>, squares: &[Pos]) -> Length {
    squares.iter().map(|&pos| used[pos].length()).sum()
}

/// The contest's score for a route of this length.
pub fn score_of(length: Length, free_squares: usize) -> f64 {
    length as f64 / STRAIGHT as f64 / free_squares as f64
}

/// The sides that `used` has on `squares`.
pub fn read(used: &Grid<Sides>, squares: &[Pos]) -> Vec<Sides> {
    squares.iter().map(|&pos| used[pos]).collect()
}

pub fn write(used: &mut Grid<Sides>, squares: &[Pos], sides: &[Sides]) {
    squares.iter().zip(sides).for_each(|(&pos, &sides)| used[pos] = sides);
}
