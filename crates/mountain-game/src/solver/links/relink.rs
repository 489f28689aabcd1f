//! The annealing's neighbourhood: relink one edge of the board over a run of levels.
//!
//! The energy is the number of moves plus a price on each *seam*: a place where an edge of the
//! board is used at one level and not at the next.
//!
//! ```text
//!   level   cell a   cell b
//!     5       o ------> o      Each arrow links a block of a to
//!     4       o ------> o      the block of b that is one level down.
//!           - - - seam - - -
//!     3       o         o
//! ```
//!
//! A seam ties the timing of two paths together, and with too many of them nearly every change
//! would close a cycle.
//!
//! Invariant: a refused change leaves every link as it was. A proposal is priced in constant time,
//! and an accepted one costs a search of the order for each level.

use super::chains::{Block, Chains, Link};
use crate::solver::{cost::*, params::*};
use grid_core::Rng;
use std::ops::Range;

/// The two prices of the annealing at one moment, in moves.
#[derive(Clone, Copy)]
pub struct AnnealParams {
    pub temperature: f32,
    pub seam_price: f32,
}

/// A change at one level: a block links in direction `new`, displacing the links in the way.
#[derive(Clone, Copy, PartialEq)]
struct Relink {
    new: Link,
    /// The block's own old link.
    old_out: Link,
    /// The old link into its new target, from the *rival*.
    old_in: Link,
}

impl Relink {
    #[inline]
    fn at(chains: &Chains, block: Block, new: Link) -> Relink {
        Relink {
            new,
            old_out: chains.outgoing(block),
            old_in: chains.incoming(chains.target(block, new)),
        }
    }

    /// Where the rival links instead. If the displaced links are opposite sides of a square, it
    /// takes over the block's old target.
    #[inline]
    fn rivals_new(self) -> Link {
        let is_square =
            self.old_out.is_some() && self.old_in == self.old_out.back() && self.old_in != self.new;
        if is_square { self.new.back() } else { Link::Unlinked }
    }

    #[inline]
    fn rival(self, chains: &Chains, block: Block) -> Block {
        chains.source(chains.target(block, self.new), self.old_in)
    }

    /// The moves that it adds.
    #[inline]
    fn cost(self) -> i32 {
        let count = |link: Link| i32::from(link.is_some());
        count(self.old_out) + count(self.old_in) - count(self.rivals_new()) - 1
    }

    /// The seams that it adds between the end of a run and the block `outside` it.
    #[inline]
    fn seams(self, chains: &Chains, outside: Block) -> i32 {
        // For a link that is added. Where the edge cannot be used, there is no seam either way.
        let seam = |block: Block, link: Link| {
            let exists = |block| chains.outgoing(block) != Link::Absent;
            let usable = link.is_some() && exists(block) && exists(chains.target(block, link));
            i32::from(usable) * if chains.outgoing(block) == link { -1 } else { 1 }
        };
        let rival = self.rival(chains, outside);
        seam(outside, self.new) - seam(outside, self.old_out) + seam(rival, self.rivals_new())
            - seam(rival, self.old_in)
    }

    /// Returns false, with no link changed, if the result would not be playable.
    #[inline]
    fn apply(self, chains: &mut Chains, block: Block) -> bool {
        // An edge used both ways within a level of each other is a cycle that needs no search.
        let is_opposed = (block - 2..=block).any(|near| chains.incoming(near) == self.new.back());
        if is_opposed || !chains.link(block, self.new, SEARCH_LIMIT) {
            return false;
        }
        let done = !self.rivals_new().is_some()
            || chains.link(self.rival(chains, block), self.rivals_new(), SEARCH_LIMIT);
        if !done {
            self.undo(chains, block);
        }
        done
    }

    fn undo(self, chains: &mut Chains, block: Block) {
        let rival = self.rival(chains, block);
        chains.unlink(block);
        if self.old_in.is_some() {
            chains.unlink(rival);
        }
        for (from, link) in [(block, self.old_out), (rival, self.old_in)] {
            assert!(
                !link.is_some() || chains.link(from, link, usize::MAX),
                "an earlier state is playable"
            );
        }
    }
}

pub struct Annealer {
    pub chains: Chains,
    rng: Rng,
    /// Exponential draws, reused to spare a logarithm per proposal.
    thresholds: [f32; 256],
    /// The stacks to work on, as indices into the floors that may wrap round, and the next of them.
    stacks: Range<usize>,
    next_stack: usize,
    /// Runs of levels that were looked at, and single-level changes that were attempted.
    proposals: usize,
    pub attempts: usize,
}

impl Annealer {
    pub fn new(chains: Chains, stacks: Range<usize>, mut rng: Rng) -> Annealer {
        let thresholds = std::array::from_fn(|_| -(1.0 - rng.unit()).ln() as f32);
        let next_stack = rng.below(stacks.len());
        Annealer { chains, rng, thresholds, stacks, next_stack, proposals: 0, attempts: 0 }
    }

    /// Anneals a few stacks, and returns roughly the nanoseconds that this takes.
    pub fn work(&mut self, params: AnnealParams) -> usize {
        let spent = |own: &Annealer| {
            NANOS_PER_PROPOSAL * own.proposals
                + NANOS_PER_ATTEMPT * own.attempts
                + NANOS_PER_VISIT * own.chains.visits()
        };
        let before = spent(self);
        (0..STACKS_PER_CLOCK_READ).for_each(|_| self.visit_stack(params));
        spent(self) - before + NANOS_PER_STACK * STACKS_PER_CLOCK_READ
    }

    /// Works on the next cell's stack. Taking the cells in order keeps the blocks in cache.
    fn visit_stack(&mut self, params: AnnealParams) {
        self.next_stack = (self.next_stack + 1) % self.stacks.len();
        let floor =
            self.chains.floors[(self.stacks.start + self.next_stack) % self.chains.floors.len()];
        let (base, levels) = (floor + 1, self.chains.levels() as f32);
        for new in Link::DIRECTIONS {
            // Low levels are the hard ones, so most visits stop short of the top.
            let ceiling = base + 2 + (1.1 * levels * (self.rng.unit() as f32).powi(3)) as usize;
            let mut start = base;
            while start < ceiling && self.chains.outgoing(start) != Link::Absent {
                let relink = Relink::at(&self.chains, start, new);
                let mut end = start + 1;
                while Relink::at(&self.chains, end, new) == relink {
                    end += 1;
                }
                if relink.old_out != new && relink.old_in != Link::Absent {
                    let altitude = (start - floor) as f32 / levels;
                    let temperature = params.temperature * (1.0 + EXTRA_HEAT_AT_TOP * altitude);
                    self.propose(relink, start..end, AnnealParams { temperature, ..params });
                }
                start = end;
            }
        }
    }

    /// Tries `relink` on the blocks of `run`, or on some of them, from one end.
    #[inline]
    fn propose(&mut self, relink: Relink, run: Range<Block>, params: AnnealParams) {
        self.proposals += 1;
        let [threshold, upwards, whole, square, ..] = self.rng.bits().to_le_bytes();
        let threshold = params.temperature * self.thresholds[usize::from(threshold)];
        let cost = relink.cost();
        let length = if cost >= 0 && whole >= WHOLE_RUNS {
            1 + self.rng.below(run.len())
        } else {
            run.len()
        };
        // A change that costs a move removes three seams at each end at most.
        if (cost * length as i32) as f32 - 6.0 * params.seam_price > threshold
            || relink.rivals_new().is_some() && square >= SQUARES
        {
            return;
        }
        let (outside, step) = if upwards % 2 == 0 { (run.start - 1, 1) } else { (run.end, -1) };
        let nth = |place: usize| outside.wrapping_add_signed(step * (place as isize + 1));
        let first_seams = relink.seams(&self.chains, outside);
        let is_accepted = |chains: &Chains, length: usize| {
            let seams = first_seams + relink.seams(chains, nth(length));
            (cost * length as i32) as f32 + params.seam_price * seams as f32 <= threshold
        };
        if !is_accepted(&self.chains, length) {
            return;
        }
        let done =
            (0..length).take_while(|&place| relink.apply(&mut self.chains, nth(place))).count();
        self.attempts += length.min(done + 1);
        if done < length && !is_accepted(&self.chains, done) {
            (0..done).rev().for_each(|place| relink.undo(&mut self.chains, nth(place)));
        }
    }
}
