//! Proving what the flaws of one cheapest matching cost, each in a window of its own.
//!
//! One search tree would have to branch on all the flaws together. Separate windows need only a small
//! tree each, and `free_border` shows why their gains add up. With its border closed, a window finds what
//! a repair costs. With its border free, it proves what any route must pay. The window grows until the two
//! agree, or until it is too large.
//!
//! Invariant: the windows of one pass share no side, and each holds whole the priced cuts that it
//! touches. Dropping a cut's price in some branch therefore changes no other window. The gains that are
//! added up all come from the same duals.

use crate::graph::sides::{FULL, Length, Sides, read, write};
use crate::graph::{area::ball, pieces::connected_pieces};
use crate::matching::flaws::{Flaw, Flaws};
use crate::matching::window::{INFINITE, NANOS_PER_SQUARE, Window};
use crate::matching::{free_border::WindowCost, gadgets::PortGraph, sweep::with_whole_cuts};
use crate::search::branch::{Task, branch_and_bound, lessen_loss};
use crate::search::incumbent::Incumbent;
use grid_core::{Budget, Grid, Pos};
use perfect_matching::Duals;
use std::collections::{BTreeMap, HashMap};

/// The most branches in one window of a proof.
const PROOF_BRANCHES: usize = 100;

/// How far a proof may go.
#[derive(Clone, Copy)]
pub struct ProofLimits {
    /// A flaw's first window reaches this far.
    pub first_radius: usize,
    /// A window that reaches this far stops growing, and leaves its flaw to branching on the whole.
    pub last_radius: usize,
    /// The most branches of the whole.
    pub branches: usize,
}

impl ProofLimits {
    pub const USUAL: ProofLimits =
        ProofLimits { first_radius: 14, last_radius: 70, branches: usize::MAX };
}

/// What the windows show of the routes that beat the incumbent, and agree with the fixed sides.
pub struct Proof {
    /// Each loses this much.
    pub loss: Length,
    /// The windows that raise that above the cost of the matching.
    pub windows: Vec<WindowCost>,
}

/// The best sides that were found for a window within its closed border.
#[derive(Clone)]
struct Repair {
    /// The matching that they replace.
    start: Vec<Sides>,
    sides: Vec<Sides>,
    /// Twice what they lose beyond the cost of that matching.
    doubled_excess: Length,
}

/// What one window has shown.
#[derive(Clone)]
struct WindowResult {
    repair: Repair,
    /// Twice the cost of the cheapest matching, as the window with a free border counts it.
    doubled_base: Length,
    /// Twice what every route must pay there beyond that.
    doubled_gain: Length,
}

/// Makes proofs for one component. It keeps what holds whichever sides are fixed.
pub struct Prover<'a, I> {
    open: &'a Grid<Sides>,
    /// Scratch space for the component's sides.
    used: &'a mut Grid<Sides>,
    incumbent: &'a mut I,
    limits: ProofLimits,
    /// How far each flaw's window reaches.
    radii: HashMap<Flaw, usize>,
    /// By the window's squares.
    repairs: HashMap<Vec<Pos>, Repair>,
}

impl<'a, I: Incumbent> Prover<'a, I> {
    pub fn new(
        open: &'a Grid<Sides>,
        used: &'a mut Grid<Sides>,
        incumbent: &'a mut I,
        limits: ProofLimits,
    ) -> Self {
        Prover { open, used, incumbent, limits, radii: HashMap::new(), repairs: HashMap::new() }
    }

    /// No route that loses this much beats the incumbent, as the lengths of routes are even.
    pub fn cutoff(&self, whole: &Window) -> Length {
        FULL * whole.ports.squares.len() as Length - self.incumbent.length() - 1
    }

    /// Grows a window round each of the `flaws` of `sides`, which is a cheapest matching of the solved
    /// `whole`. The incumbent is offered their repairs. Of the flaws, only the one to branch on is left.
    pub fn prove(
        &mut self,
        whole: &Window,
        sides: &[Sides],
        flaws: &mut Flaws,
        budget: &mut Budget,
    ) -> Proof {
        let (duals, squares, all_flaws) = (whole.duals(), &whole.ports.squares, flaws.all());
        budget.charge(NANOS_PER_SQUARE * sides.len());
        let mut proof = Proof { loss: whole.lower_bound, windows: Vec::new() };
        let mut results = BTreeMap::new();
        loop {
            write(self.used, squares, sides);
            results = self.examine_windows(whole, &duals, &all_flaws, results, budget);

            let (mut doubled_gain, mut windows) = (0, Vec::new());
            for (area, result) in &results {
                write(self.used, area, &result.repair.sides);
                if result.doubled_gain > 0 {
                    doubled_gain += result.doubled_gain;
                    let doubled_cost = result.doubled_base + result.doubled_gain;
                    windows.push(WindowCost { area: area.clone(), doubled_cost });
                }
            }
            let loss = whole.lower_bound + (doubled_gain + 1) / 2;
            if loss > proof.loss {
                (proof.loss, proof.windows) = (loss, windows);
            }
            if proof.loss < self.cutoff(whole) {
                self.incumbent.offer(squares, &read(self.used, squares), budget);
            }

            let (worst_flaw, has_grown) = self.grow_windows(&all_flaws, &results);
            if !has_grown || proof.loss >= self.cutoff(whole) || budget.is_spent() {
                worst_flaw.inspect(|flaw| flaws.keep_only(flaw));
                return proof;
            }
        }
    }

    /// The result of each window, by its squares. A window that has not grown keeps its `earlier` one.
    fn examine_windows(
        &mut self,
        whole: &Window,
        duals: &Duals,
        flaws: &[Flaw],
        earlier: BTreeMap<Vec<Pos>, WindowResult>,
        budget: &mut Budget,
    ) -> BTreeMap<Vec<Pos>, WindowResult> {
        let mut squares = Vec::new();
        for flaw in flaws {
            let radius = *self.radii.entry(flaw.clone()).or_insert(self.limits.first_radius);
            squares.extend(with_whole_cuts(
                self.open,
                &whole.prices,
                ball(self.open, flaw, radius),
            ));
        }
        squares.sort_unstable();
        squares.dedup();

        let (open, used, incumbent) = (self.open, &*self.used, self.incumbent.length());
        let context = Context { open, used, whole, duals, incumbent };
        let mut results = BTreeMap::new();
        for batch in connected_pieces(open, &squares).chunks(budget.threads()) {
            let examined = budget.par_map(batch.to_vec(), |area, budget| {
                let fresh = || context.examine(&area, self.repairs.get(&area), budget);
                earlier.get(&area).cloned().or_else(fresh).map(|result| (area, result))
            });
            results.extend(examined.into_iter().flatten());
        }
        self.repairs
            .extend(results.iter().map(|(area, result)| (area.clone(), result.repair.clone())));
        results
    }

    /// Widens the windows that prove less than their repair costs. Returns the flaw for which that
    /// difference is largest, and whether any window has grown.
    fn grow_windows(
        &mut self,
        flaws: &[Flaw],
        results: &BTreeMap<Vec<Pos>, WindowResult>,
    ) -> (Option<Flaw>, bool) {
        let (mut worst, mut has_grown) = (None, false);
        for (area, result) in results {
            let unproven = result.repair.doubled_excess - result.doubled_gain;
            for flaw in flaws.iter().filter(|flaw| area.binary_search(&flaw[0]).is_ok()) {
                let radius = self.radii.get_mut(flaw).expect("it has had a window");
                worst = worst.max(Some((unproven, *radius, flaw)));
                if unproven > 0 && *radius < self.limits.last_radius {
                    (*radius, has_grown) = (*radius * 7 / 4, true);
                }
            }
        }
        (worst.map(|(.., flaw)| flaw.clone()), has_grown)
    }
}

/// What all the windows of a pass are built from.
struct Context<'a> {
    open: &'a Grid<Sides>,
    /// A cheapest matching.
    used: &'a Grid<Sides>,
    whole: &'a Window,
    duals: &'a Duals,
    incumbent: Length,
}

impl Context<'_> {
    /// Returns `None` if the budget ran out before anything was shown.
    fn examine(
        &self,
        area: &[Pos],
        known: Option<&Repair>,
        budget: &mut Budget,
    ) -> Option<WindowResult> {
        if budget.is_spent() {
            return None;
        }
        let start = read(self.used, area);
        let repair = match known.filter(|known| known.start == start) {
            Some(known) => known.clone(),
            None => self.repair(area, start, budget)?,
        };
        let ports =
            PortGraph::with_priced_border(self.open, area.to_vec(), &self.whole.ports, self.duals);
        let mut free = self.solved(ports, budget)?;
        // The cheapest matching has no excess, so every excess is counted from its cost.
        let doubled_base = free.lower_bound;
        let task = Task {
            start: &repair.sides,
            cutoff: doubled_base + repair.doubled_excess,
            incumbent: self.incumbent,
            branches: PROOF_BRANCHES,
            is_closed: false,
        };
        let doubled_gain =
            (branch_and_bound(&mut free, task, budget).lower_bound - doubled_base).max(0);
        Some(WindowResult { repair, doubled_base, doubled_gain })
    }

    fn repair(&self, area: &[Pos], start: Vec<Sides>, budget: &mut Budget) -> Option<Repair> {
        let closed = self.solved(PortGraph::closed(self.open, self.used, area.to_vec()), budget)?;
        let (cheapest, mut sides) = (closed.lower_bound, start.clone());
        let loss = lessen_loss(closed, &mut sides, self.incumbent, PROOF_BRANCHES, budget);
        Some(Repair { start, sides, doubled_excess: 2 * (loss - cheapest) })
    }

    fn solved(&self, ports: PortGraph, budget: &mut Budget) -> Option<Window> {
        let mut window = Window::part_of(&self.whole.ports, &self.whole.prices, ports, budget);
        window.solve(INFINITE, budget).then_some(window)
    }
}
