//! What a choice of sides inside a region is worth, given the route outside it.

use super::ports::{Ports, square_and_dir};
use super::sets::DisjointSets;
use super::sides::{FULL, Length, Sides};
use grid_core::{Dir, Grid, Pos};
use std::collections::{HashMap, VecDeque, hash_map::Entry};

/// The route outside a region is followed for at most this many squares.
const MAX_EXPLORED: usize = 20_000;
/// Stands for the length of an outside part that was not followed to its end.
const VAST: Length = 1 << 40;

pub(crate) struct Region {
    pub ports: Ports,
    /// The region's squares, joined where the route connects their gates from outside.
    joined_outside: DisjointSets,
    /// Each outside part's length, with one square whose gate leads to it.
    outside_lengths: Vec<(usize, Length)>,
    /// Outside squares that were looked at.
    pub explored: usize,
}

/// The connected pieces of one choice of sides.
pub(crate) struct Pieces {
    /// Per square, its piece.
    pub of: Vec<u32>,
    /// Per piece, its length with the outside parts that it reaches.
    pub lengths: Vec<Length>,
    pub longest: usize,
}

impl Region {
    pub fn new(open: &Grid<Sides>, used: &Grid<Sides>, squares: Vec<Pos>) -> Region {
        let ports = Ports::new(open, used, squares);
        let gates: Vec<_> = ports.gates.iter().map(|&gate| square_and_dir(gate)).collect();
        // Search outwards from all gates at once, until at most one part is still growing.
        let mut parts = DisjointSets::new(gates.len());
        let mut frontier_sizes = vec![1usize; gates.len()];
        let mut lengths = vec![0; gates.len()];
        let mut growing = gates.len();
        let mut owners = HashMap::new();
        let is_inside = |pos| ports.squares.binary_search(&pos).is_ok();
        let outward = |&(square, dir): &(usize, Dir)| (ports.squares[square], dir);
        let mut queue: VecDeque<_> = gates.iter().map(outward).zip(0..).collect();
        while growing > 1 && owners.len() < MAX_EXPLORED {
            let Some(((from, dir), gate)) = queue.pop_front() else { break };
            let (pos, mut part) = (from.step(dir), parts.find(gate));
            match owners.entry(pos) {
                Entry::Vacant(entry) if !is_inside(pos) => {
                    entry.insert(gate);
                    lengths[part] += used[pos].length();
                    for onward in used[pos].iter().filter(|&onward| onward != dir.opposite()) {
                        queue.push_back(((pos, onward), gate));
                        frontier_sizes[part] += 1;
                    }
                }
                Entry::Occupied(entry) if parts.find(*entry.get()) != part => {
                    let other = parts.find(*entry.get());
                    let gone = part.max(other);
                    parts.join(part, other);
                    part = part.min(other);
                    growing -= usize::from(frontier_sizes[gone] > 0 && frontier_sizes[part] > 0);
                    frontier_sizes[part] += frontier_sizes[gone];
                    lengths[part] += lengths[gone];
                }
                _ => {}
            }
            frontier_sizes[part] -= 1;
            growing -= usize::from(frontier_sizes[part] == 0);
        }

        let mut joined_outside = DisjointSets::new(ports.squares.len());
        let mut outside_lengths = Vec::new();
        for (gate, &(square, _)) in gates.iter().enumerate() {
            joined_outside.join(square, gates[parts.find(gate)].0);
            if parts.find(gate) == gate {
                outside_lengths
                    .push((square, if frontier_sizes[gate] > 0 { VAST } else { lengths[gate] }));
            }
        }
        Region { ports, joined_outside, outside_lengths, explored: owners.len() }
    }

    /// The value if everything were connected and no square lost any length.
    pub fn ceiling(&self) -> Length {
        let outside: Length = self.outside_lengths.iter().map(|part| part.1).sum();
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
        let mut sets = self.joined_outside.clone();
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
        for &(square, length) in &self.outside_lengths {
            lengths[of[square] as usize] += length;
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
