//! The lazy greedy choice of a rock.
//!
//! A full scan shortlists the best rocks every few turns. In between, one rock changes few gains,
//! so only the head of the list is scored again, until one that is up to date stays ahead.
//!
//! Invariant: the list is sorted by rising gain. A choice usually scores two or three rocks.

use super::{cutoff::CutoffSearch, gain::gain, pruning::PRUNE_FROM_TURN, scan::GainScan};
use super::{values::ValuedGame, weights::Weights};
use crate::solver::chain::kernel::FLOOR;
use grid_core::{CellIndex, Rng};

/// The list is out of date if its best rock does more harm than this. Late in a game every rock does some.
const TOLERATED_HARM: f32 = 1e-7;
/// It must also do so many times the harm of a rock that was left off.
const TOLERATED_HARM_FACTOR: f32 = 10.0;
/// Each full scan keeps this share of the charge for what a rock was last found to cut off.
const CHARGE_DECAY: f32 = 0.7;
/// Each turn keeps this share of `Weights::hope`. A rock that frees only a part of what is
/// stranded then waits while a better one may become harmless, and the one that frees most pays first.
const HOPE_DECAY: f32 = 0.97;

/// How much is known of a candidate's gain.
#[derive(Clone, Copy, PartialEq)]
enum Scored {
    OnAnEarlierTurn,
    WithOldCharge,
    Fully,
}

#[derive(Clone, Copy)]
struct Candidate {
    gain: f32,
    rock: CellIndex,
    scored: Scored,
}

#[derive(Default)]
pub struct Shortlist {
    candidates: Vec<Candidate>,
    choices_since_scan: usize,
    /// The best gain that the latest scan left off the list.
    left_out: f32,
    /// Per cell, what is taken off its gain for what it cuts off. Scans count the earlier charges, or
    /// rocks that look harmless and are not would fill the list again and again.
    charges: Vec<f32>,
    scan: GainScan,
    cutoff: CutoffSearch,
}

/// What one turn's gains depend on.
pub struct Turn<'a> {
    pub number: usize,
    pub state: &'a ValuedGame,
    pub weights: &'a Weights,
    pub crush_cost: f32,
    pub rng: &'a mut Rng,
}

impl Turn<'_> {
    fn with_noise(&mut self, gain: f32) -> f32 {
        if gain > 0.0 { gain * (1.0 + self.weights.noise * self.rng.unit() as f32) } else { gain }
    }
}

impl Shortlist {
    /// Whether the next choice will start with a full scan, on this turn of the game.
    pub fn is_scan_due(&self, turn: usize) -> bool {
        self.candidates.is_empty() || self.choices_since_scan + 1 >= scan_period(turn)
    }

    /// Forces a full scan, after a rock that the list did not choose.
    pub fn clear(&mut self) {
        self.candidates.clear();
    }

    /// The rock with the best gain, once what it cuts off is charged. It is never in the trap.
    pub fn choose(&mut self, turn: &mut Turn) -> CellIndex {
        if !self.is_scan_due(turn.number) {
            self.choices_since_scan += 1;
            self.candidates.iter_mut().for_each(|rock| rock.scored = Scored::OnAnEarlierTurn);
            let least_gain = (TOLERATED_HARM_FACTOR * self.left_out).min(-TOLERATED_HARM);
            if let Some(best) = self.take_best(turn).filter(|best| best.gain > least_gain) {
                return best.rock;
            }
        }
        self.rebuild(turn);
        self.take_best(turn).expect("a cell outside the trap is free").rock
    }

    fn take_best(&mut self, turn: &mut Turn) -> Option<Candidate> {
        // The cap keeps the power clear of denormals.
        let hope = turn.weights.hope * HOPE_DECAY.powi(turn.number.min(400) as i32);
        loop {
            let mut head = self.candidates.pop()?;
            match head.scored {
                Scored::OnAnEarlierTurn => {
                    head.gain = turn.with_noise(gain(turn.state, head.rock, turn.crush_cost));
                    head.gain -= self.charges[head.rock];
                    head.scored = Scored::WithOldCharge;
                }
                Scored::WithOldCharge => {
                    let stranded = self.cutoff.stranded_by(turn.state, head.rock, hope);
                    let charge = turn.weights.cutoff_weight * stranded;
                    head.gain += std::mem::replace(&mut self.charges[head.rock], charge) - charge;
                    head.scored = Scored::Fully;
                }
                Scored::Fully => return Some(head),
            }
            let last_no_better = self.candidates.iter().rposition(|other| other.gain <= head.gain);
            self.candidates.insert(last_no_better.map_or(0, |place| place + 1), head);
        }
    }

    fn rebuild(&mut self, turn: &mut Turn) {
        let mut gains = self.scan.gains(turn.state, turn.crush_cost);
        self.charges.resize(gains.len(), 0.0);
        for (gain, charge) in gains.iter_mut().zip(&mut self.charges) {
            *charge = CHARGE_DECAY * *charge + FLOOR;
            *gain -= *charge;
        }
        let candidates = &mut self.candidates;
        candidates.clear();
        // That is enough to last until the next full scan.
        let length = 4 * scan_period(turn.number);
        // The list is cut back whenever it doubles, so that most cells fail one comparison.
        let mut threshold = f32::MIN;
        for (rock, gain) in turn.state.game.rink.layout.all_cells().zip(gains) {
            if gain > threshold && !turn.state.trap.contains(rock) {
                candidates.push(Candidate { gain, rock, scored: Scored::WithOldCharge });
                if candidates.len() == 2 * length {
                    threshold = keep_best(candidates, length);
                }
            }
        }
        if candidates.len() > length {
            threshold = keep_best(candidates, length);
        }
        self.left_out = threshold;
        candidates.iter_mut().for_each(|rock| rock.gain = turn.with_noise(rock.gain));
        candidates.sort_by(|a, b| a.gain.total_cmp(&b.gain));
        self.choices_since_scan = 0;
    }
}

/// Cuts a longer list to this length, and returns the best gain that it drops.
fn keep_best(candidates: &mut Vec<Candidate>, length: usize) -> f32 {
    let best_first = |a: &Candidate, b: &Candidate| b.gain.total_cmp(&a.gain);
    let dropped = candidates.select_nth_unstable_by(length, best_first).1.gain;
    candidates.truncate(length);
    dropped
}

/// Turns between scoring every cell. In between, only the shortlist is scored, which is cheaper. In
/// the first turns the probability moves quickly, and a mistake strands it.
pub fn scan_period(turn: usize) -> usize {
    if turn < PRUNE_FROM_TURN { 4 } else { 18 }
}
