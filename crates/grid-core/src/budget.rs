//! The solver's side of [`Options`]: one clock for both time and effort.

use crate::options::{Limit, Options, Progress};
use crate::{Rng, parallel::LazyPool};
use std::sync::atomic::Ordering;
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
    /// When the current stage began, and when it must end, in seconds since the start.
    stage_start: f64,
    deadline: f64,
    pool: LazyPool,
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
        Budget {
            options: options.clone(),
            started,
            charged_nanos: 0,
            total,
            stage_start: 0.0,
            deadline: total,
            pool: LazyPool::default(),
        }
    }

    /// A generator with the caller's seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.options.seed)
    }

    /// How many threads the solver should keep busy.
    pub fn threads(&self) -> usize {
        if cfg!(feature = "threads") { self.options.extra_threads + 1 } else { 1 }
    }

    /// Whether the seconds are real, as under a time limit.
    pub fn is_timed(&self) -> bool {
        self.started.is_some()
    }

    /// Records work that takes roughly `nanos` nanoseconds. Nothing else spends an effort, so a loop that
    /// runs until [`is_spent`](Budget::is_spent) must call this.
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

    /// The charged seconds for each one that has passed, which is lower on a slow or a shared core. It is 1
    /// under an effort.
    pub fn speed(&self) -> f64 {
        if self.is_timed() { self.charged_nanos as f64 * 1e-9 / self.elapsed() } else { 1.0 }
    }

    /// Seconds left; negative when overdrawn. None are left once the stop flag is set.
    pub fn left(&self) -> f64 {
        let left = self.deadline - self.elapsed();
        if self.is_stopped() { left.min(0.0) } else { left }
    }

    /// Whether the caller has set the [stop flag](Options::stop_flag).
    pub fn is_stopped(&self) -> bool {
        self.options.stop_flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// If the stop flag is set, a budget that ignores it, for making the best of an unfinished search.
    /// It has `seconds`, or what was left without the flag if that is less.
    pub fn after_stop(&self, seconds: f64) -> Option<Budget> {
        self.is_stopped().then(|| {
            let mut budget = self.clone();
            budget.options.stop_flag = None;
            budget.stage_start = self.elapsed();
            budget.deadline = self.deadline.min(budget.stage_start + seconds);
            budget
        })
    }

    /// The share that is spent, from 0 to 1: what an annealer sets its temperature by.
    /// Inside [`with_share`](Budget::with_share) it is the share of that stage.
    #[doc(alias = "progress")]
    pub fn used(&self) -> f64 {
        let left = self.left();
        if left > 0.0 { 1.0 - left / (self.deadline - self.stage_start) } else { 1.0 }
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
        let outer_start = self.stage_start;
        self.stage_start = self.elapsed();
        let result = stage(self);
        self.stage_start = outer_start;
        self.deadline += held_back;
        result
    }

    /// Runs a stage that may spend only `seconds`, or what is left if that is less.
    pub fn with_seconds<T>(&mut self, seconds: f64, stage: impl FnOnce(&mut Budget) -> T) -> T {
        let left = self.left();
        self.with_share(if left > seconds.max(0.0) { seconds / left } else { 1.0 }, stage)
    }

    /// Runs `task` on each item, spread over the threads, and returns the results in order.
    /// The threads are started once, and last as long as the budget and its clones.
    ///
    /// Under an effort each task sees all that was left, so a batch of long ones can overspend.
    pub fn par_map<T: Send, R: Send>(
        &mut self,
        items: Vec<T>,
        task: impl Fn(T, &mut Budget) -> R + Sync,
    ) -> Vec<R> {
        let busy_threads = self.threads().min(items.len()).max(1) as u64;
        let outcomes = self.pool.map(self.threads(), items, |item| {
            let mut own = self.clone();
            let result = task(item, &mut own);
            (result, own.charged_nanos - self.charged_nanos)
        });
        let (results, charges): (Vec<R>, Vec<u64>) = outcomes.into_iter().unzip();
        self.charged_nanos += charges.iter().sum::<u64>().div_ceil(busy_threads);
        results
    }

    /// Whether the caller has a [progress callback](Options::on_progress).
    pub fn has_listener(&self) -> bool {
        self.options.listener.is_some()
    }

    /// Tells the caller's progress callback, if any, about the best answer so far.
    pub fn report(&self, points: i64, optimal: bool) {
        let Some(listener) = &self.options.listener else { return };
        let seconds = self.elapsed();
        let used = if self.total > 0.0 { (seconds / self.total).min(1.0) } else { 1.0 };
        listener(Progress { used, elapsed: Duration::from_secs_f64(seconds), points, optimal });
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
        let left_in_stage = |seconds| budget.with_seconds(seconds, |stage| stage.left());
        assert_eq!([0.4375, 9.0].map(left_in_stage), [0.4375, 0.875]);
    }

    #[test]
    fn the_used_share_runs_from_zero_to_one_in_each_stage() {
        let mut budget = effort(1000, 1);
        budget.charge(500_000_000);
        budget.with_share(0.5, |stage| {
            assert_eq!(stage.used(), 0.0);
            stage.charge(125_000_000);
            assert_eq!(stage.used(), 0.5);
            stage.charge(250_000_000);
            assert_eq!(stage.used(), 1.0);
        });
        assert_eq!(budget.used(), 0.875);
        assert_eq!(effort(0, 1).used(), 1.0);
    }

    #[test]
    fn a_report_has_the_elapsed_time() {
        let (sender, reports) = std::sync::mpsc::channel();
        let options = Options::default().on_progress(move |report| sender.send(report).unwrap());
        let mut budget = Budget::new(&options.effort(1000), Duration::ZERO);
        budget.charge(250_000_000);
        budget.report(7, false);
        assert_eq!(reports.recv().unwrap().elapsed, Duration::from_millis(250));
    }

    #[test]
    fn the_speed_falls_with_the_time_that_the_same_work_takes() {
        let mut budget = Budget::new(&Options::default(), Duration::MAX);
        budget.charge(1_000_000_000);
        budget.started = budget.started.map(|started| started - Duration::from_secs(2));
        assert!(budget.speed() > 0.0 && budget.speed() <= 0.5);
        assert_eq!(effort(1, 1).speed(), 1.0);
    }

    #[test]
    fn the_stop_flag_spends_the_budget_but_for_a_short_finish() {
        let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let options = Options::default().effort(1000).stop_flag(flag.clone());
        let mut budget = Budget::new(&options, Duration::ZERO);
        budget.charge(250_000_000);
        assert!(!budget.is_spent() && budget.after_stop(0.5).is_none());
        flag.store(true, Ordering::Relaxed);
        assert!(budget.is_spent() && budget.used() == 1.0);
        let finish = budget.after_stop(0.5).unwrap();
        assert_eq!((finish.left(), finish.used()), (0.5, 0.0));
        assert_eq!(budget.after_stop(2.0).unwrap().left(), 0.75);
    }

    #[test]
    fn every_batch_runs_on_the_same_threads() {
        let mut budget = effort(1000, 2);
        let batch = |_| budget.par_map(vec![(); 8], |(), _| std::thread::current().id());
        let threads: std::collections::HashSet<_> = (0..20).flat_map(batch).collect();
        assert!(threads.len() <= 2);
    }

    #[test]
    fn par_map_keeps_order_and_charges_per_thread() {
        let mut budget = effort(1000, 2);
        let doubled = budget.par_map(vec![1, 2, 3, 4], |item, own| {
            own.charge(100_000_000);
            item * 2
        });
        assert_eq!(doubled, [2, 4, 6, 8]);
        assert!((budget.elapsed() - 0.4 / budget.threads() as f64).abs() < 1e-9);
    }
}
