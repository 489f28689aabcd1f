//! Splitting a branch into cases that together exclude a flaw, but no better route.

use crate::graph::sides::{FULL, Length, Sides};
use crate::matching::flaws::{Flaws, is_used};
use crate::matching::{port::Port, window::Window};
use grid_core::Pos;

/// A stray piece with more ways out is dealt with over several branchings.
const MAX_CHILDREN: usize = 64;

/// A side that is fixed as used or unused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decision {
    /// The lower of the side's two ports.
    pub side: Port,
    pub used: bool,
}

/// Each of `sides` is the first of them to be used in one case. In the other cases none is used.
pub struct Split {
    pub sides: Vec<Port>,
    pub rest: Rest,
}

pub enum Rest {
    /// One case, with no further decision.
    Unused,
    /// The sides are all the ways out of a stray piece, so the route leaves its inside or its outside empty.
    /// These are the decisions for each of the two that is possible.
    Island(Vec<Vec<Decision>>),
}

impl Split {
    /// The decisions of each case.
    pub fn children(self) -> Vec<Vec<Decision>> {
        let (mut children, mut unused) = (Vec::new(), Vec::new());
        for side in self.sides {
            children.push([&unused[..], &[Decision { side, used: true }]].concat());
            unused.push(Decision { side, used: false });
        }
        match self.rest {
            Rest::Unused => children.push(unused),
            Rest::Island(cases) => children.extend(cases),
        }
        children
    }
}

/// The split on the largest stray piece, or else on one side of another flaw. It is `None` if there is no flaw.
pub fn split(window: &Window, flaws: &Flaws, sides: &[Sides], incumbent: Length) -> Option<Split> {
    if let Some(stray) = flaws.strays.iter().max_by_key(|stray| stray.len()) {
        return Some(split_on_stray(window, stray, incumbent));
    }
    let candidates = match flaws.cuts.first() {
        Some(cut) => window.exits(cut),
        None => window.sides_of(flaws.squares.first()?),
    };
    let side =
        free_sides(window, candidates).into_iter().min_by_key(|&side| !is_used(sides, side))?;
    Some(Split { sides: vec![side], rest: Rest::Unused })
}

fn split_on_stray(window: &Window, stray: &[Pos], incumbent: Length) -> Split {
    let mut sides = free_sides(window, window.exits(stray));
    if sides.len() > MAX_CHILDREN {
        sides.truncate(MAX_CHILDREN);
        return Split { sides, rest: Rest::Unused };
    }
    let mut cases = Vec::new();
    let mut leave_empty = |squares: &[Pos]| {
        let sides = window.sides_of(squares);
        if sides.iter().all(|&side| window.ports.fixed_as(side) != Some(true)) {
            let free = free_sides(window, sides).into_iter();
            cases.push(free.map(|side| Decision { side, used: false }).collect());
        }
    };
    leave_empty(stray);
    if FULL * stray.len() as Length > incumbent {
        let mut outside = window.ports.squares.clone();
        outside.retain(|pos| stray.binary_search(pos).is_err());
        leave_empty(&outside);
    }
    Split { sides, rest: Rest::Island(cases) }
}

/// Those of `sides` that are not fixed, each by the lower of its two ports.
fn free_sides(window: &Window, sides: Vec<Port>) -> Vec<Port> {
    let free = sides.into_iter().filter(|&side| window.ports.fixed_as(side).is_none());
    free.map(|side| side.min(window.ports.edges[side].across)).collect()
}
