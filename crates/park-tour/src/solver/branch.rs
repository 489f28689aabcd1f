//! Branch and bound over a region's matching.
//!
//! The matching flatters in two ways: it counts separate pieces as if they were joined, and it
//! undercharges an empty square that has no side fixed as unused. Fixing sides removes both.

use super::ports::{Port, port};
use super::region::{Pieces, Region};
use super::sides::{FULL, Length, Sides};
use grid_core::{Budget, Dir};
use perfect_matching::{Matcher, Outcome};
use std::collections::BinaryHeap;

const NANOS_PER_STEP: usize = 60;
/// For building a region, or for reading its matching and finding the pieces.
const NANOS_PER_SQUARE: usize = 80;
/// Caps the memory of open branches, counted in fixed sides.
const MAX_STORED_DECISIONS: usize = 4_000_000;

/// A longer cut is dealt with over several branchings.
const MAX_CHILDREN: usize = 64;

/// A side, named by the lower of its two ports, and whether it is used.
type Decision = (Port, bool);

/// Ordered for a max-heap: the most promising first, and of those the most decided.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    ceiling: Length,
    depth: usize,
    /// Sorted.
    decisions: Vec<Decision>,
}

/// A best-first search that can be paused. One matcher moves from branch to branch.
pub(crate) struct BranchAndBound {
    pub region: Region,
    matcher: Matcher,
    in_force: Vec<Decision>,
    open: BinaryHeap<Branch>,
    stored_decisions: usize,
    /// Only answers worth more than this are of interest.
    pub to_beat: Length,
}

impl BranchAndBound {
    pub fn new(region: Region, to_beat: Length, budget: &mut Budget) -> Self {
        budget.charge(NANOS_PER_SQUARE * (region.ports.squares.len() + region.explored));
        let root = Branch { ceiling: region.ceiling(), depth: 0, decisions: Vec::new() };
        let matcher = Matcher::new(&region.ports);
        let open = BinaryHeap::from([root]);
        BranchAndBound { region, matcher, in_force: Vec::new(), open, stored_decisions: 0, to_beat }
    }

    /// Nothing in a region without gates is worth more.
    pub fn ceiling(&self) -> Length {
        self.open.peek().map_or(self.to_beat, |branch| branch.ceiling.max(self.to_beat))
    }

    pub fn is_settled(&self) -> bool {
        self.ceiling() == self.to_beat
    }

    /// The sides in the current matching. They are even everywhere only if it is perfect.
    pub fn sides(&self) -> Vec<Sides> {
        self.region.ports.used_sides(&self.matcher.mates())
    }

    /// Explores up to `branches` branches, and returns the best sides that beat `to_beat`.
    pub fn explore(&mut self, branches: usize, budget: &mut Budget) -> Option<Vec<Sides>> {
        let mut best = None;
        for _ in 0..branches {
            if !self.can_go_on(budget) {
                break;
            }
            best = self.step(budget).or(best);
        }
        best
    }

    /// Whether there is a branch to explore, and the memory and budget for it.
    pub fn can_go_on(&self, budget: &Budget) -> bool {
        !self.is_settled() && self.stored_decisions <= MAX_STORED_DECISIONS && !budget.is_spent()
    }

    fn step(&mut self, budget: &mut Budget) -> Option<Vec<Sides>> {
        let mut branch = self.open.pop()?;
        self.enforce(&branch.decisions);
        let (top, to_beat) = (self.region.ceiling(), self.to_beat);
        let outcome = self.matcher.solve(&self.region.ports, |status| {
            budget.charge(NANOS_PER_STEP * status.steps);
            top - status.lower_bound > to_beat && (status.steps == 0 || !budget.is_spent())
        });
        branch.ceiling = branch.ceiling.min(top - self.matcher.lower_bound());
        if outcome == Outcome::Stopped && branch.ceiling > to_beat {
            self.open.push(branch);
            return None;
        }
        self.stored_decisions -= branch.depth;
        if outcome == Outcome::Impossible || branch.ceiling <= to_beat {
            return None;
        }

        budget.charge(NANOS_PER_SQUARE * self.region.ports.squares.len());
        let sides = self.sides();
        let pieces = self.region.pieces(&sides);
        let value = pieces.lengths[pieces.longest];
        self.to_beat = to_beat.max(value);
        for added in self.split(&sides, &pieces) {
            let mut decisions = [&branch.decisions[..], &added].concat();
            decisions.sort_unstable();
            decisions.dedup();
            self.stored_decisions += decisions.len();
            self.open.push(Branch { ceiling: branch.ceiling, depth: decisions.len(), decisions });
        }
        (value > to_beat).then_some(sides)
    }

    fn enforce(&mut self, decisions: &[Decision]) {
        let ports = &mut self.region.ports;
        let mut touched = Vec::new();
        for (from, to) in [(&self.in_force[..], decisions), (decisions, &self.in_force)] {
            for &(side, used) in from.iter().filter(|decision| to.binary_search(decision).is_err())
            {
                ports.toggle(side, used);
                // A fixed side changes the costs within both its squares.
                for end in [side, ports.across[side as usize]] {
                    touched.extend([end, end ^ 1, end ^ 2]);
                }
            }
        }
        touched.into_iter().for_each(|port| self.matcher.update(ports, port));
        self.in_force = decisions.to_vec();
    }

    /// Sets of further decisions that exclude this matching's worst flaw but no better route.
    fn split(&self, sides: &[Sides], pieces: &Pieces) -> Vec<Vec<Decision>> {
        let ports = &self.region.ports;
        let name = |square, dir| port(square, dir).min(ports.across[port(square, dir) as usize]);
        let strays =
            (0..pieces.lengths.len()).filter(|&p| p != pieces.longest && pieces.lengths[p] > 0);
        let Some(stray) = strays.max_by_key(|&piece| pieces.lengths[piece]) else {
            let undercharged = (0..sides.len()).find(|&square| {
                sides[square] == Sides::NONE && ports.undecided(square) == Sides::ALL
            });
            let either = |square| [true, false].map(|used| vec![(name(square, Dir::Up), used)]);
            return undercharged.into_iter().flat_map(either).collect();
        };

        let is_inside = |square: usize| pieces.of[square] as usize == stray;
        let inside: Vec<usize> = (0..sides.len()).filter(|&square| is_inside(square)).collect();
        let sides_of = |square: usize| ports.undecided(square).iter().map(move |dir| (square, dir));
        // Either some side out of the stray piece is the first to be used...
        let mut children = Vec::new();
        let mut closed = Vec::new();
        for (square, dir) in inside.iter().flat_map(|&square| sides_of(square)) {
            if !is_inside(ports.neighbour(square, dir)) {
                if children.len() == MAX_CHILDREN {
                    children.push(closed);
                    return children;
                }
                children.push([&closed[..], &[(name(square, dir), true)]].concat());
                closed.push((name(square, dir), false));
            }
        }
        // ...or none is, and the route keeps to one side of that cut.
        let could_win = FULL * inside.len() as Length > self.to_beat;
        for vacate_inside in [true, false].into_iter().take(if could_win { 2 } else { 1 }) {
            let vacated = (0..sides.len()).filter(|&square| is_inside(square) == vacate_inside);
            if vacated.clone().all(|square| ports.fixed[square].used == Sides::NONE) {
                let unused =
                    vacated.flat_map(sides_of).map(|(square, dir)| (name(square, dir), false));
                children.push(unused.collect());
            }
        }
        children
    }
}
