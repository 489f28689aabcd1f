//! Best-first branch and bound over a window's matching, which removes flaws by fixing sides.
//!
//! Invariant: every route that would beat the cutoff agrees with the decisions of some open branch. A
//! branch costs a repair of the matching and a few passes over the window, and there can be
//! exponentially many. It is tested against brute force.

use super::split::{Decision, Split, split};
use crate::graph::sides::{Length, Sides};
use crate::matching::window::{INFINITE, Window};
use crate::matching::{flaws::Flaws, port::Port};
use grid_core::{Budget, Pos};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Caps the memory of open branches, counted in fixed sides.
const MAX_STORED_DECISIONS: usize = 4_000_000;

/// A branch's lower bound, its depth and its sorted decisions. A max-heap of these gives the cheapest
/// first, and of those the deepest.
type Branch = (Reverse<Length>, usize, Vec<Decision>);

/// What a search is asked.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// Matchings are kept as close to these sides as their cost allows.
    pub start: &'a [Sides],
    /// Only a cost below this is of interest.
    pub cutoff: Length,
    /// The length of the best route in the whole park.
    pub incumbent: Length,
    pub branches: usize,
    /// Whether a choice of sides fits the route outside, so that its loss may lower the cutoff.
    pub is_closed: bool,
}

pub struct Explored {
    /// No route that beats the incumbent costs less in the window. It is at most the cutoff.
    pub lower_bound: Length,
    /// In a closed window, the sides with the least loss and that loss, if it is below the cutoff.
    pub best: Option<(Vec<Sides>, Length)>,
}

/// What a caller has found out about one branch, beyond what its cheapest matching shows.
pub struct Tightened {
    /// No route in the branch that beats the incumbent costs less.
    pub lower_bound: Length,
    /// Only a cost below this is still of interest, in any branch.
    pub cutoff: Length,
}

/// Replaces the sides of a closed window by any that lose less, within so many branches.
/// Returns their loss.
pub fn lessen_loss(
    mut window: Window,
    sides: &mut Vec<Sides>,
    incumbent: Length,
    branches: usize,
    budget: &mut Budget,
) -> Length {
    let mut loss = window.flaws(sides).loss;
    let task = Task { start: sides, cutoff: loss - 1, incumbent, branches, is_closed: true };
    if let Some(best) = branch_and_bound(&mut window, task, budget).best {
        (*sides, loss) = best;
    }
    loss
}

/// What is needed to move one window, with its matcher, from branch to branch.
pub struct SearchTree {
    pub cuts: Vec<RootCut>,
    in_force: Vec<Decision>,
}

/// A cut that has a price at the root. Every branch looks at its ports, so they are found once.
pub struct RootCut {
    pub squares: Vec<Pos>,
    price: Length,
    loop_ports: Vec<Port>,
    exits: Vec<Port>,
}

pub fn branch_and_bound(window: &mut Window, task: Task, budget: &mut Budget) -> Explored {
    let nothing = |_: &_, _: &_, _: &mut _, _: &mut _| Tightened {
        lower_bound: Length::MIN,
        cutoff: INFINITE,
    };
    branch_and_bound_with(window, task, nothing, budget)
}

/// Calls `tighten` on each branch with its cheapest matching. That may remove flaws, to choose the one
/// to branch on. Afterwards the window has its earlier prices and free sides, but is not solved.
pub fn branch_and_bound_with(
    window: &mut Window,
    task: Task,
    mut tighten: impl FnMut(&Window, &[Sides], &mut Flaws, &mut Budget) -> Tightened,
    budget: &mut Budget,
) -> Explored {
    let mut tree = SearchTree::new(window);
    let mut open: BinaryHeap<Branch> = [(Reverse(Length::MIN), 0, Vec::new())].into();
    let (mut cutoff, mut best, mut stored_decisions) = (task.cutoff, None, 0);
    for _ in 0..task.branches {
        let Some((Reverse(parents_bound), depth, decisions)) = open.pop() else { break };
        if parents_bound >= cutoff {
            break;
        }
        tree.enforce(window, &decisions);
        let is_solved = window.solve(cutoff, budget);
        let mut lower_bound = parents_bound.max(window.lower_bound);
        if is_solved {
            let mut sides = task.start.to_vec();
            window.adopt_cheaper(&mut sides, &window.matched_sides(budget));
            let mut flaws = window.flaws(&sides);
            let tightened = tighten(window, &sides, &mut flaws, budget);
            lower_bound = lower_bound.max(tightened.lower_bound);
            cutoff = cutoff.min(tightened.cutoff);
            let cases = split(window, &flaws, &sides, task.incumbent);
            if task.is_closed && flaws.loss < cutoff {
                // Losses in one window differ by even numbers, as turns come in pairs.
                (cutoff, best) = (flaws.loss - 1, Some((sides, flaws.loss)));
            }
            if cases.is_none() {
                cutoff = cutoff.min(lower_bound);
            }
            for mut child in cases.into_iter().flat_map(Split::children) {
                child.extend(&decisions);
                stored_decisions += child.len();
                child.sort_unstable();
                child.dedup();
                open.push((Reverse(lower_bound), child.len(), child));
            }
        } else if lower_bound < cutoff {
            open.push((Reverse(lower_bound), depth, decisions));
        }
        if budget.is_spent() || stored_decisions > MAX_STORED_DECISIONS {
            break;
        }
    }
    tree.enforce(window, &[]);
    let lower_bound = open.peek().map_or(cutoff, |&(Reverse(least), ..)| least.min(cutoff));
    Explored { lower_bound, best }
}

impl SearchTree {
    pub fn new(window: &Window) -> SearchTree {
        let cuts = window.prices.priced_cuts().map(|(squares, cut)| RootCut {
            squares: squares.clone(),
            price: cut.price,
            loop_ports: cut.loop_ports(squares, &window.ports),
            exits: window.exits(squares),
        });
        SearchTree { cuts: cuts.collect(), in_force: Vec::new() }
    }

    /// Undoes the decisions in force that are not among `decisions`, and makes the missing ones.
    pub fn enforce(&mut self, window: &mut Window, decisions: &[Decision]) {
        let earlier = std::mem::replace(&mut self.in_force, decisions.to_vec());
        for undone in earlier.iter().filter(|old| decisions.binary_search(old).is_err()) {
            window.fix(undone.side, None);
        }
        for made in decisions.iter().filter(|new| earlier.binary_search(new).is_err()) {
            window.fix(made.side, Some(made.used));
        }
        for cut in &self.cuts {
            window.set_cut_price(&cut.squares, if may_price(window, cut) { cut.price } else { 0 });
        }
    }
}

/// Whether a cut keeps its price under the fixed sides.
///
/// It must not if its loop is ruled out, as the proof may add that loop. Nor does the price help
/// once the crossings are known to be more than two, or are all known.
fn may_price(window: &Window, cut: &RootCut) -> bool {
    let count = |sides: &[Port], fixed| {
        sides.iter().filter(|&&side| window.ports.fixed_as(side) == fixed).count()
    };
    count(&cut.loop_ports, Some(false)) == 0
        && count(&cut.exits, Some(true)) <= 2
        && count(&cut.exits, None) > 0
}
