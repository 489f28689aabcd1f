//! The solver's side of [`Options`]: one clock for both time and effort.

use crate::options::{Limit, Options, Progress};
use crate::{Rng, parallel::parallel_map};
use std::time::{Duration, Instant};

/// A search stops this share of its time early, in case the process is descheduled at the end.
const SAFETY_SHARE: f64 = 0.01;

/// What a solver may still spend, in seconds.
///
/// Under a time limit the seconds are real. Under an effort they are the sum of what the solver
/// has [`charge`](Budget::charge)d, so the same search code serves both.
///
/// ```
/// use grid_core::{Budget, Options};
/// let mut budget = Budget::new(&Options::default().effort(2), std::time::Duration::ZERO);
/// budget.charge(1_500_000);
/// assert!(!budget.is_spent());
/// budget.charge(1_500_000);
/// assert!(budget.is_spent());
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    options: Options,
    /// `None` under an effort.
    started: Option<Instant>,
    charged_nanos: u64,
    total: f64,
    deadline: f64,
}

impl Budget {
    /// Starts the clock. `contest_limit` applies if `options` sets neither time nor effort.
    pub fn new(options: &Options, contest_limit: Duration) -> Budget {
        let timed =
            |limit: Duration| (Some(Instant::now()), limit.as_secs_f64() * (1.0 - SAFETY_SHARE));
        let (started, total) = match options.limit {
            Limit::Contest => timed(contest_limit),
            Limit::Time(limit) => timed(limit),
            Limit::Effort(units) => (None, units as f64 * 1e-3),
        };
        Budget { options: options.clone(), started, charged_nanos: 0, total, deadline: total }
    }

    /// A generator with the caller's seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.options.seed)
    }

    /// How many threads the solver should keep busy.
    pub fn threads(&self) -> usize {
        if cfg!(feature = "threads") { self.options.extra_threads + 1 } else { 1 }
    }

    /// Records work that takes roughly `nanos` nanoseconds.
    #[inline]
    pub fn charge(&mut self, nanos: usize) {
        self.charged_nanos += nanos as u64;
    }

    /// Seconds spent since the start.
    pub fn elapsed(&self) -> f64 {
        match self.started {
            Some(started) => started.elapsed().as_secs_f64(),
            None => self.charged_nanos as f64 * 1e-9,
        }
    }

    /// Seconds left; negative when overdrawn.
    pub fn left(&self) -> f64 {
        self.deadline - self.elapsed()
    }

    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.left() <= 0.0
    }

    /// Holds back real time for work after the search. An effort is left whole.
    pub fn reserve(&mut self, seconds: f64) {
        if self.started.is_some() {
            self.deadline -= seconds;
        }
    }

    /// Runs a stage that may spend only `share` of what is left.
    pub fn with_share<T>(&mut self, share: f64, stage: impl FnOnce(&mut Budget) -> T) -> T {
        let held_back = self.left().max(0.0) * (1.0 - share);
        self.deadline -= held_back;
        let result = stage(self);
        self.deadline += held_back;
        result
    }

    /// Runs `task` on each item, spread over the threads, and returns the results in order.
    /// Under an effort each task sees all that was left, so a batch of long ones can overspend.
    pub fn spread<T: Send, R: Send>(
        &mut self,
        items: Vec<T>,
        task: impl Fn(T, &mut Budget) -> R + Sync,
    ) -> Vec<R> {
        let lanes = self.threads().min(items.len()).max(1) as u64;
        let results = parallel_map(self.threads(), items, |item| {
            let mut own = self.clone();
            (task(item, &mut own), own.charged_nanos - self.charged_nanos)
        });
        self.charged_nanos += results.iter().map(|result| result.1).sum::<u64>().div_ceil(lanes);
        results.into_iter().map(|result| result.0).collect()
    }

    /// Tells the caller's progress callback, if any, about the best answer so far.
    pub fn report(&self, points: i64, optimal: bool) {
        if let Some(listener) = &self.options.listener {
            let used = if self.total > 0.0 { (self.elapsed() / self.total).min(1.0) } else { 1.0 };
            listener(Progress { used, points, optimal });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effort(units: u64, threads: usize) -> Budget {
        Budget::new(&Options::default().effort(units).threads(threads), Duration::ZERO)
    }

    #[test]
    fn a_stage_gets_its_share_and_returns_the_rest() {
        let mut budget = effort(1000, 1);
        budget.with_share(0.25, |stage| {
            assert_eq!(stage.left(), 0.25);
            stage.charge(125_000_000);
        });
        assert!((budget.left() - 0.875).abs() < 1e-9);
    }

    #[test]
    fn spread_keeps_order_and_charges_per_thread() {
        let mut budget = effort(1000, 2);
        let doubled = budget.spread(vec![1, 2, 3, 4], |item, own| {
            own.charge(100_000_000);
            item * 2
        });
        assert_eq!(doubled, [2, 4, 6, 8]);
        assert!((budget.elapsed() - 0.4 / budget.threads() as f64).abs() < 1e-9);
    }
}
