//! How the route outside a region connects the region's gates, by multi-source breadth-first search.
//!
//! The route is followed outwards from all gates at once, and searches that meet are merged into
//! one *part*. Invariant: a part is still growing exactly when it has steps in the queue. The search
//! ends when at most one part is, so it costs the size of the smaller parts and not of the route.

use super::ports::{Ports, square_and_dir};
use super::sets::DisjointSets;
use super::sides::{Length, Sides};
use grid_core::{Dir, Grid, Pos};
use std::collections::{HashMap, VecDeque};

/// The route is followed for at most this many squares.
const MAX_EXPLORED: usize = 20_000;
/// Stands for the length of a part that was not followed to its end.
const VAST: Length = 1 << 40;

/// A connected part of the route outside the region.
pub struct Part {
    /// A square of the region whose gate leads to it.
    pub square: usize,
    pub length: Length,
}

pub struct Outside {
    /// The region's squares, joined where a part connects their gates.
    pub joined: DisjointSets,
    pub parts: Vec<Part>,
    /// Outside squares that were visited.
    pub explored: usize,
}

/// A side to cross, in the search that began at `gate`.
struct Step {
    from: Pos,
    dir: Dir,
    gate: usize,
}

/// Parts are numbered by their first gate.
struct Search {
    queue: VecDeque<Step>,
    /// Per visited square, the gate whose search reached it first.
    owners: HashMap<Pos, usize>,
    parts: DisjointSets,
    /// Per part.
    queued_steps: Vec<usize>,
    lengths: Vec<Length>,
    growing_parts: usize,
}

impl Outside {
    pub fn new(ports: &Ports, used: &Grid<Sides>) -> Outside {
        let mut search = Search::new(ports);
        while search.growing_parts > 1 && search.owners.len() < MAX_EXPLORED {
            let Some(step) = search.queue.pop_front() else { break };
            search.take_step(step, ports, used);
        }

        let square_of = |gate: usize| square_and_dir(ports.gates[gate]).0;
        let mut joined = DisjointSets::new(ports.squares.len());
        let mut parts = Vec::new();
        for gate in 0..ports.gates.len() {
            let part = search.parts.find(gate);
            joined.join(square_of(gate), square_of(part));
            if part == gate {
                let length =
                    if search.queued_steps[part] > 0 { VAST } else { search.lengths[part] };
                parts.push(Part { square: square_of(gate), length });
            }
        }
        Outside { joined, parts, explored: search.owners.len() }
    }
}

impl Search {
    fn new(ports: &Ports) -> Search {
        let gates = ports.gates.len();
        let first_step = |gate| {
            let (square, dir) = square_and_dir(ports.gates[gate]);
            Step { from: ports.squares[square], dir, gate }
        };
        Search {
            queue: (0..gates).map(first_step).collect(),
            owners: HashMap::new(),
            parts: DisjointSets::new(gates),
            queued_steps: vec![1; gates],
            lengths: vec![0; gates],
            growing_parts: gates,
        }
    }

    fn take_step(&mut self, Step { from, dir, gate }: Step, ports: &Ports, used: &Grid<Sides>) {
        let pos = from.step(dir);
        let mut part = self.parts.find(gate);
        if let Some(&owner) = self.owners.get(&pos) {
            let other = self.parts.find(owner);
            part = self.merge(part, other);
        } else if ports.squares.binary_search(&pos).is_err() {
            self.owners.insert(pos, gate);
            self.lengths[part] += used[pos].length();
            for onward in used[pos].iter().filter(|&onward| onward != dir.opposite()) {
                self.queue.push_back(Step { from: pos, dir: onward, gate });
                self.queued_steps[part] += 1;
            }
        }
        self.queued_steps[part] -= 1;
        if self.queued_steps[part] == 0 {
            self.growing_parts -= 1;
        }
    }

    /// Makes one part of two, and returns it.
    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (kept, gone) = (a.min(b), a.max(b));
        if self.parts.join(a, b) {
            if self.queued_steps[a] > 0 && self.queued_steps[b] > 0 {
                self.growing_parts -= 1;
            }
            self.queued_steps[kept] += self.queued_steps[gone];
            self.lengths[kept] += self.lengths[gone];
        }
        kept
    }
}
