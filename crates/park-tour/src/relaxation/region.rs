//! What a choice of sides inside a region is worth, given the route outside it.
//!
//! Only the longest connected piece counts. Union-find gives it in time linear in the region.

use super::outside::Outside;
use super::ports::Ports;
use super::sides::{FULL, Length, Sides};
use grid_core::{Dir, Grid, Pos};

/// Some squares whose sides may change, while the route round them stays as it is.
pub struct Region {
    pub ports: Ports,
    pub outside: Outside,
}

/// The connected pieces of one choice of sides.
pub struct Pieces {
    /// Per square, its piece.
    pub of: Vec<u32>,
    /// Per piece, its length with the outside parts that it reaches.
    pub lengths: Vec<Length>,
    pub longest: usize,
}

impl Region {
    pub fn new(open: &Grid<Sides>, used: &Grid<Sides>, squares: Vec<Pos>) -> Region {
        let ports = Ports::new(open, used, squares);
        Region { outside: Outside::new(&ports, used), ports }
    }

    /// The value if everything were connected and no square lost any length.
    pub fn upper_bound(&self) -> Length {
        let outside: Length = self.outside.parts.iter().map(|part| part.length).sum();
        outside + FULL * self.ports.squares.len() as Length
    }

    /// The sides that `used` has in this region.
    pub fn read(&self, used: &Grid<Sides>) -> Vec<Sides> {
        self.ports.squares.iter().map(|&pos| used[pos]).collect()
    }

    pub fn write(&self, used: &mut Grid<Sides>, sides: &[Sides]) {
        self.ports.squares.iter().zip(sides).for_each(|(&pos, &sides)| used[pos] = sides);
    }

    pub fn pieces(&self, sides: &[Sides]) -> Pieces {
        let mut sets = self.outside.joined.clone();
        for (square, (sides, fixed)) in sides.iter().zip(&self.ports.fixed).enumerate() {
            for dir in [Dir::Up, Dir::Left] {
                if sides.has(dir) && !(fixed.used.has(dir) && self.is_gate(square, dir)) {
                    sets.join(square, self.ports.neighbour(square, dir));
                }
            }
        }
        let (mut of, mut lengths) = (Vec::with_capacity(sides.len()), Vec::new());
        for (square, sides) in sides.iter().enumerate() {
            let first = sets.find(square);
            if first == square {
                lengths.push(0);
            }
            of.push(if first == square { lengths.len() as u32 - 1 } else { of[first] });
            lengths[of[square] as usize] += sides.length();
        }
        for part in &self.outside.parts {
            lengths[of[part.square] as usize] += part.length;
        }
        let longest = (0..lengths.len()).max_by_key(|&piece| lengths[piece]).unwrap_or(0);
        Pieces { of, lengths, longest }
    }

    /// The length of the longest piece that `sides` gives, up to a constant for this region.
    pub fn value(&self, sides: &[Sides]) -> Length {
        self.pieces(sides).lengths.into_iter().max().unwrap_or(0)
    }

    fn is_gate(&self, square: usize, dir: Dir) -> bool {
        self.ports.gates.binary_search(&super::ports::port(square, dir)).is_ok()
    }
}
