//! `--trace`: the score of a solver's best answer over time.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

/// Each score that was better than all before it, after the seconds at which it was reported.
#[derive(Clone)]
pub struct Trace {
    started: Instant,
    gains: Arc<Mutex<Vec<(f64, i64)>>>,
}

impl Trace {
    pub fn new(started: Instant) -> Trace {
        Trace { started, gains: Arc::default() }
    }

    pub fn add(&self, points: i64) {
        let mut gains = self.gains();
        if gains.last().is_none_or(|&(_, best)| points > best) {
            gains.push((self.started.elapsed().as_secs_f64(), points));
        }
    }

    /// The last row has the present time and the scorer's `points`, which a solver's own count may have
    /// passed by its rounding.
    pub fn csv(&self, points: i64) -> String {
        let end = (self.started.elapsed().as_secs_f64(), points);
        let row = |&(seconds, best): &(f64, i64)| format!("{seconds:.6},{}\n", best.min(points));
        format!("seconds,score\n{}", String::from_iter(self.gains().iter().chain([&end]).map(row)))
    }

    fn gains(&self) -> MutexGuard<'_, Vec<(f64, i64)>> {
        self.gains.lock().expect("adding a row does not panic")
    }
}
