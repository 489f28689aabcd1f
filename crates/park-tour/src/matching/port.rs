//! The vertices of the matching problem. A *port* is one side of a square, seen from that square.

use grid_core::Dir;
use std::ops::{Index, IndexMut};

/// The number of a vertex: four times a square's index in its window, plus a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Port(pub u32);

impl Port {
    #[inline]
    pub fn new(square: usize, dir: Dir) -> Port {
        Port(4 * square as u32 + dir as u32)
    }

    /// The four ports of a square.
    #[inline]
    pub fn all_of(square: usize) -> [Port; 4] {
        Dir::ALL.map(|dir| Port::new(square, dir))
    }

    #[inline]
    pub fn square(self) -> usize {
        self.0 as usize / 4
    }

    #[inline]
    pub fn dir(self) -> Dir {
        Dir::ALL[self.0 as usize % 4]
    }

    #[inline]
    pub fn is_vertical(self) -> bool {
        matches!(self.dir(), Dir::Up | Dir::Down)
    }

    /// The first, second or third of the other ports of its square. This port has the same `place` for that.
    #[inline]
    pub fn sibling(self, place: usize) -> Port {
        Port(self.0 ^ (place as u32 + 1))
    }
}

impl<T> Index<Port> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, port: Port) -> &T {
        &self[port.0 as usize]
    }
}

impl<T> IndexMut<Port> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, port: Port) -> &mut T {
        &mut self[port.0 as usize]
    }
}
