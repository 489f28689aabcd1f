//! Writing down why a component's bound holds, in the form that the crate `grid-check` reads.
//!
//! The search keeps no trees of branches. So each window, and the whole if it has branched, is searched again
//! here, depth first, up to the cost that it is known to reach. Nothing here has to be right for a checked
//! bound to hold. The tests hand the text to the checker.

use super::finish_with_proof;
use super::windows::{Proof, ProofLimits, Prover};
use crate::graph::sides::{Length, Sides};
use crate::matching::gadgets::{HALF_SIDE, Matched, PortGraph};
use crate::matching::{free_border::WindowCost, port::Port, prices::Cut, window::Window};
use crate::search::incumbent::LongestPiece;
use crate::search::split::{Decision, Rest, Split, split};
use crate::search::{branch::SearchTree, component::ComponentSearch, evidence::Evidence};
use grid_core::{Budget, DisjointSets, Grid, Options, Pos};
use perfect_matching::Duals;
use std::fmt::{self, Write};
use std::time::Duration;

/// The checker counts costs in this many parts of a length's unit.
const PARTS: Length = 4;
/// A tree of cases is given up once the text is this long. Compressed, that is under 100 MB.
const MAX_BYTES: usize = 280_000_000;

/// Does what `finish_with_proof` does, and adds the proof of its bound to `text`.
pub fn finish_and_certify(
    search: &mut ComponentSearch<LongestPiece>,
    limits: ProofLimits,
    budget: &mut Budget,
    text: &mut String,
) {
    search.evidence = Some(Evidence::new(search.whole.lower_bound, &search.whole, &[]));
    finish_with_proof(search, limits, budget);
    certify(search, limits, text);
}

/// The search must have kept its evidence.
pub fn certify(search: &mut ComponentSearch<LongestPiece>, limits: ProofLimits, text: &mut String) {
    let mut evidence = search.evidence.take().expect("evidence was kept");
    let claim = search.upper_bound.max(search.incumbent.length);
    // Lengths are even, so a route that loses this much is no longer than the claim.
    let target = search.most() - claim - 1;
    let mut writer = Writer::new(search.open, &search.whole.ports, claim, text);
    let start = writer.text.len();
    if evidence.loss < target {
        let prover = Some(Prover::new(search.open, search.used, search.incumbent, limits));
        let (tree, window) = (SearchTree::new(&search.whole), &mut search.whole);
        let mut cases = Cases { window, tree, start: &search.matching, target, prover };
        if writer.write_case(&mut cases, Vec::new()).is_ok() {
            return;
        }
        writer.text.truncate(start);
        cases.tree.enforce(cases.window, &[]);
    }
    // Only a window's tree is ever given up, so the second try succeeds.
    while writer.write_evidence(&evidence, &search.whole.ports, &search.matching).is_err() {
        writer.text.truncate(start);
        evidence.windows.clear();
    }
}

/// Writes that no route in one component is longer than `claim`.
pub struct Writer<'a> {
    open: &'a Grid<Sides>,
    claim: Length,
    text: &'a mut String,
    budget: Budget,
}

/// A window, or the whole, that is being split into cases until each costs `target` or more.
struct Cases<'a, 'b> {
    window: &'a mut Window,
    tree: SearchTree,
    /// Matchings are kept close to these sides.
    start: &'a [Sides],
    target: Length,
    /// Only the whole has one, as only its cases have windows.
    prover: Option<Prover<'a, LongestPiece<'b>>>,
}

impl<'a> Writer<'a> {
    pub fn new(
        open: &'a Grid<Sides>,
        whole: &PortGraph,
        claim: Length,
        text: &'a mut String,
    ) -> Self {
        let first = whole.squares[0];
        *text += &format!("component {} claim {claim}\n", first.row() * open.cols() + first.col());
        let budget = Budget::new(&Options::default().effort(u64::MAX), Duration::ZERO);
        Writer { open, claim, text, budget }
    }

    /// Writes the proof for the `whole` with the sides that it has fixed.
    pub fn write_evidence(
        &mut self,
        evidence: &Evidence,
        whole: &PortGraph,
        matching: &[Sides],
    ) -> fmt::Result {
        let Evidence { prices, duals, windows, .. } = evidence;
        let is_in_window =
            |pos| windows.iter().any(|window| window.area.binary_search(pos).is_ok());
        write_cuts(
            self.text,
            whole,
            prices.priced_cuts().filter(|(squares, _)| !is_in_window(&squares[0])),
        )?;
        write_duals(self.text, whole, duals)?;
        for WindowCost { area, doubled_cost } in windows {
            write!(self.text, "window {}", area.len())?;
            area.iter().try_for_each(|&pos| write!(self.text, " {}", whole.index(pos)))?;
            writeln!(self.text)?;
            let ports = PortGraph::with_priced_border(self.open, area.clone(), whole, duals);
            let window = &mut Window::part_of(whole, prices, ports, &mut self.budget);
            write_cuts(self.text, &window.ports, window.prices.priced_cuts())?;
            let start = &Vec::from_iter(area.iter().map(|&pos| matching[whole.index(pos)]));
            let (tree, target) = (SearchTree::new(window), *doubled_cost);
            self.write_case(&mut Cases { window, tree, start, target, prover: None }, Vec::new())?;
        }
        writeln!(self.text, "done")
    }

    fn write_case(&mut self, cases: &mut Cases, mut decisions: Vec<Decision>) -> fmt::Result {
        if self.text.len() > MAX_BYTES {
            return Err(fmt::Error);
        }
        decisions.sort_unstable();
        decisions.dedup();
        cases.tree.enforce(cases.window, &decisions);
        if let Some(is_in_set) = odd_region(&cases.window.ports) {
            return self.write_impossible(cases, &is_in_set);
        }
        let (mut sides, mut windows) = (cases.start.to_vec(), Vec::new());
        let (window, budget) = (&mut *cases.window, &mut self.budget);
        // The matcher rounds its bound up, but the checker does not round a leaf's. So we aim 1 higher.
        if window.solve(cases.target + 1, budget) && window.lower_bound < cases.target {
            window.adopt_cheaper(&mut sides, &window.matched_sides(budget));
            let (mut flaws, mut cost) = (window.flaws(&sides), window.lower_bound);
            if let Some(prover) = &mut cases.prover {
                Proof { loss: cost, windows } = prover.prove(window, &sides, &mut flaws, budget);
            }
            let mut next = split(window, &flaws, &sides, self.claim);
            // If the route can only be that stray piece, a case would be this same one again.
            if matches!(&next, Some(Split { rest: Rest::Island(cases), .. }) if cases.contains(&Vec::new()))
            {
                flaws.strays.clear();
                next = split(window, &flaws, &sides, self.claim);
            }
            if let Some(next) = next.filter(|_| cost < cases.target) {
                let stray = flaws.strays.iter().max_by_key(|stray| stray.len());
                let island = stray.map_or(0, |stray| window.ports.index(stray[0]));
                return self.write_split(cases, next, island, decisions);
            }
        }
        if cases.prover.is_some() {
            let evidence = Evidence::new(cases.target, window, &windows);
            return self.write_evidence(&evidence, &window.ports, &sides);
        }
        self.start_leaf(cases)?;
        write_duals(self.text, &cases.window.ports, &cases.window.duals())
    }

    /// `island` is a square of the stray piece, if the split is on one.
    fn write_split(
        &mut self,
        cases: &mut Cases,
        split: Split,
        island: usize,
        mut decisions: Vec<Decision>,
    ) -> fmt::Result {
        for side in split.sides {
            writeln!(self.text, "side {}", side.0)?;
            self.write_case(cases, [&decisions[..], &[Decision { side, used: true }]].concat())?;
            decisions.push(Decision { side, used: false });
        }
        let Rest::Island(others) = split.rest else { return self.write_case(cases, decisions) };
        writeln!(self.text, "island {island}")?;
        others.iter().try_for_each(|other| self.write_case(cases, [&decisions[..], other].concat()))
    }

    /// No side leaves this odd set of ports, so the checker adds its price and takes nothing off.
    fn write_impossible(&mut self, cases: &Cases, is_in_set: &[bool]) -> fmt::Result {
        let is_whole = cases.prover.is_some();
        if is_whole {
            writeln!(self.text, "cuts 0")?
        } else {
            self.start_leaf(cases)?
        }
        writeln!(self.text, "duals 1\n0 {}", i32::MAX)?;
        is_in_set.iter().try_for_each(|&is_in| writeln!(self.text, "0 {}", u8::from(is_in)))?;
        if is_whole { writeln!(self.text, "done") } else { Ok(()) }
    }

    /// Says which of a window's cuts keep their price.
    fn start_leaf(&mut self, cases: &Cases) -> fmt::Result {
        write!(self.text, "leaf")?;
        for cut in &cases.tree.cuts {
            write!(self.text, " {}", u8::from(cases.window.prices.cuts[&cut.squares].price > 0))?;
        }
        writeln!(self.text)
    }
}

/// If the fixed sides allow no matching, then free sides connect some region in which an odd number of
/// ports are left to match. Returns for each port whether it is one of those.
fn odd_region(ports: &PortGraph) -> Option<Vec<bool>> {
    let mut regions = DisjointSets::new(ports.edges.len() / 4);
    for port in ports.all().filter(|&port| ports.edges[port].must_be == Matched::EitherWay) {
        regions.join(port.square(), ports.edges[port].across.square());
    }
    let is_left = |port: Port| ports.edges[port].must_be != Matched::Outwards;
    let mut is_odd = vec![false; ports.edges.len() / 4];
    ports.all().for_each(|port| is_odd[regions.find(port.square())] ^= is_left(port));
    let region = is_odd.iter().position(|&is_odd| is_odd)?;
    Some(ports.all().map(|port| is_left(port) && regions.find(port.square()) == region).collect())
}

fn write_cuts<'a>(
    text: &mut String,
    ports: &PortGraph,
    cuts: impl Iterator<Item = (&'a Vec<Pos>, &'a Cut)>,
) -> fmt::Result {
    let cuts = Vec::from_iter(cuts);
    writeln!(text, "cuts {}", cuts.len())?;
    for (squares, cut) in cuts {
        let used = cut.loop_ports(squares, ports);
        write!(text, "{} {}", cut.price, used.len())?;
        used.iter().try_for_each(|port| write!(text, " {}", port.0))?;
        writeln!(text)?;
    }
    Ok(())
}

fn write_duals(text: &mut String, ports: &PortGraph, duals: &Duals) -> fmt::Result {
    let in_parts = |doubled: Length| doubled * PARTS / (2 * ports.scale);
    let set = |blossom: Option<u32>| blossom.map_or(0, |index| index + 1);
    writeln!(text, "duals {}", duals.blossoms.len())?;
    for dual in &duals.blossoms {
        writeln!(text, "{} {}", set(dual.parent), in_parts(dual.doubled))?;
    }
    for (port, dual) in ports.all().zip(&duals.vertices) {
        // We charge an unused horizontal side to its edge, and the checker charges it to its squares.
        let is_moved = !port.is_vertical() && port.square() < ports.squares.len();
        let y = in_parts(dual.doubled) - if is_moved { PARTS * HALF_SIDE } else { 0 };
        write!(text, "{y} {}{}", set(dual.parent), if port.0 % 4 == 3 { '\n' } else { ' ' })?;
    }
    Ok(())
}
