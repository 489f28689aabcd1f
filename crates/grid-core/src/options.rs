//! What a caller can ask of a solver, and what it is told.

use std::sync::atomic::AtomicBool;
use std::{fmt, sync::Arc, time::Duration};

/// Far beyond any useful count, and low enough that per-thread state fits in memory.
const MAX_THREADS: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Limit {
    #[default]
    Contest,
    Time(Duration),
    Effort(u64),
}

/// A solver's report on its best answer so far. It sends one more just before it returns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Progress {
    /// The share of the time or effort that is used, from 0 to 1.
    pub used: f64,
    /// The time since the solve began. Under an effort, it is the work so far, at a millisecond a unit.
    pub elapsed: Duration,
    /// The solver's own count of the score in whole points; the scorer has the last word.
    pub points: i64,
    /// Whether the answer is proven optimal.
    pub optimal: bool,
}

/// How to run a solver. The default is the contest's time limit, seed 0 and one thread.
///
/// ```
/// let options = grid_core::Options::default()
///     .time_limit(std::time::Duration::from_millis(500))
///     .seed(7)
///     .on_progress(|progress| eprintln!("{}", progress.points));
/// ```
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) limit: Limit,
    pub(crate) seed: u64,
    pub(crate) extra_threads: usize,
    pub(crate) listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(crate) stop_flag: Option<Arc<AtomicBool>>,
}

impl Options {
    /// Returns within this wall-clock time of the call. Replaces any effort.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Options { limit: Limit::Time(limit), ..self }
    }

    /// Counts work instead of time, so that the same input, seed, effort and threads give the
    /// same answer. One unit is roughly a millisecond. Replaces any time limit.
    #[must_use]
    pub fn effort(self, units: u64) -> Self {
        Options { limit: Limit::Effort(units), ..self }
    }

    /// Seeds the solver's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Options { seed, ..self }
    }

    /// Uses this many threads, from 1 to 256. Without the `threads` feature there is only one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Options { extra_threads: threads.clamp(1, MAX_THREADS) - 1, ..self }
    }

    /// Calls `listener` now and then during the search.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Options { listener: Some(Arc::new(listener)), ..self }
    }

    /// Once `flag` is true, the solver returns its best answer so far: within about 100 ms at contest
    /// size. The answer is legal however early that is. The solver never changes the flag.
    #[must_use]
    #[doc(alias = "cancel")]
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Options { stop_flag: Some(flag), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("limit", &self.limit)
            .field("seed", &self.seed)
            .field("threads", &(self.extra_threads + 1))
            .finish_non_exhaustive()
    }
}
