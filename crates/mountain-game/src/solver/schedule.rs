//! How stage 2 cools.

use super::relink::Climate;

/// The first temperature is this times the square root of the microseconds per block, within the
/// two limits. A long run gains by melting the cover of stage 1; a short one could not set again.
const HEAT_PER_ROOT_MICROSECOND: f64 = 0.45;
const FIRST_TEMPERATURES: (f64, f64) = (0.5, 4.5);
const LAST_TEMPERATURE: f64 = 0.13;
/// A seam's price as a share of the temperature, at the start and at the end.
const SEAM_SHARES: (f64, f64) = (0.37, 0.11);
/// From this share of the time on, only changes that cost no move are made, whatever their seams.
const QUENCH_FROM: f64 = 0.98;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    started: f64,
    seconds: f64,
    first_temperature: f64,
}

impl Schedule {
    pub fn new(started: f64, seconds: f64, blocks: usize) -> Schedule {
        let heat = HEAT_PER_ROOT_MICROSECOND * (seconds * 1e6 / blocks as f64).sqrt();
        Schedule {
            started,
            seconds,
            first_temperature: heat.clamp(FIRST_TEMPERATURES.0, FIRST_TEMPERATURES.1),
        }
    }

    pub fn end(self) -> f64 {
        self.started + self.seconds
    }

    /// The share of the time that is gone.
    pub fn progress(self, now: f64) -> f64 {
        (now - self.started) / self.seconds
    }

    pub fn climate(self, now: f64) -> Climate {
        let progress = self.progress(now);
        let cooled =
            self.first_temperature * (LAST_TEMPERATURE / self.first_temperature).powf(progress);
        let temperature = if progress < QUENCH_FROM { cooled } else { 0.0 };
        let seam_share = SEAM_SHARES.0 + (SEAM_SHARES.1 - SEAM_SHARES.0) * progress;
        Climate { temperature: temperature as f32, seam_price: (seam_share * temperature) as f32 }
    }
}
