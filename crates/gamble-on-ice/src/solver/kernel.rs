//! The sparse matrix-vector products that every turn runs. The one over all segments has a portable
//! and an AVX2 form. Those over the live segments are scattered, and gain nothing from vectors.
//!
//! Invariant: both forms do the same arithmetic in the same order, so answers do not depend on the
//! processor. Each product is one pass over its segments.

use std::ops::{Add, Mul};

/// Segments per vector. Every array here has a multiple of this length.
pub(super) const LANES: usize = 8;

/// Added to what decays, so that it never becomes a denormal: those are slow on many processors.
pub(super) const FLOOR: f32 = 1e-20;

/// How much of the robot is on a cell or segment.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Flow {
    /// The probability now.
    pub probability: f32,
    /// The discounted sum of the probability over all turns to come.
    pub visits: f32,
}

impl Flow {
    pub const ZERO: Flow = Flow { probability: 0.0, visits: 0.0 };
}

impl Add for Flow {
    type Output = Flow;

    #[inline]
    fn add(self, other: Flow) -> Flow {
        let probability = self.probability + other.probability;
        Flow { probability, visits: self.visits + other.visits }
    }
}

impl Mul<f32> for Flow {
    type Output = Flow;

    #[inline]
    fn mul(self, factor: f32) -> Flow {
        Flow { probability: self.probability * factor, visits: self.visits * factor }
    }
}

/// Per segment, the segments that cross it at its two ends.
#[derive(Clone)]
pub(super) struct Successors {
    pub at_first: Vec<u32>,
    pub at_last: Vec<u32>,
}

impl Successors {
    #[inline]
    pub fn of(&self, segment: usize) -> [usize; 2] {
        [self.at_first[segment] as usize, self.at_last[segment] as usize]
    }
}

/// Which form of the loops to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kernel {
    /// True only if the processor has AVX2.
    avx2: bool,
}

impl Kernel {
    pub const PORTABLE: Kernel = Kernel { avx2: false };

    /// The fastest form that this processor runs.
    pub fn detect() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if std::is_x86_feature_detected!("avx2") {
            return Kernel { avx2: true };
        }
        Kernel::PORTABLE
    }

    /// Sets each value to `weight` times the sum of its successors' values, plus its reward. Later
    /// vectors see earlier ones' results (Gauss-Seidel), which converges faster than using a copy.
    #[allow(unsafe_code)]
    pub fn pull(self, values: &mut [f32], next: &Successors, rewards: &[f32], weight: f32) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::pull(values, next, rewards, weight) };
        }
        let successors = next.at_first.chunks_exact(LANES).zip(next.at_last.chunks_exact(LANES));
        let vectors = successors.zip(rewards.chunks_exact(LANES));
        for (vector, ((first, last), rewards)) in vectors.enumerate() {
            let mut pulled = [0.0; LANES];
            for lane in 0..LANES {
                let sum = values[first[lane] as usize] + values[last[lane] as usize];
                pulled[lane] = weight * sum + rewards[lane];
            }
            values[vector * LANES..][..LANES].copy_from_slice(&pulled);
        }
    }
}

/// The same as `Kernel::pull`, for only some segments and from the last of them to the first.
pub(super) fn pull_some(
    segments: &[u16],
    values: &mut [f32],
    next: &Successors,
    rewards: &[f32],
    weight: f32,
) {
    let count = values.len();
    let (at_first, at_last, rewards) =
        (&next.at_first[..count], &next.at_last[..count], &rewards[..count]);
    for segment in segments.iter().rev().map(|&segment| usize::from(segment)) {
        let sum = values[at_first[segment] as usize] + values[at_last[segment] as usize];
        values[segment] = weight * sum + rewards[segment];
    }
}

/// On `segments`, which lead to no others, sets `to` to `kept` times each one's own probability, plus
/// `sent` times the flow of each that leads to it.
pub(super) fn push(
    segments: &[u16],
    from: &[Flow],
    to: &mut [Flow],
    next: &Successors,
    kept: Flow,
    sent: Flow,
) {
    let count = from.len();
    let (at_first, at_last, to) =
        (&next.at_first[..count], &next.at_last[..count], &mut to[..count]);
    let segments = segments.iter().map(|&segment| usize::from(segment));
    for segment in segments.clone() {
        to[segment] = kept * from[segment].probability + Flow { probability: FLOOR, visits: FLOOR };
    }
    for segment in segments {
        let Flow { probability, visits } = from[segment];
        let arriving =
            Flow { probability: probability * sent.probability, visits: visits * sent.visits };
        for successor in [at_first[segment], at_last[segment]] {
            let target = &mut to[successor as usize];
            *target = *target + arriving;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use super::{LANES, Successors};
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2")]
    pub fn pull(values: &mut [f32], next: &Successors, rewards: &[f32], weight: f32) {
        let count = values.len();
        assert!(count.is_multiple_of(LANES) && count < 1 << 31);
        assert!([next.at_first.len(), next.at_last.len(), rewards.len()] == [count; 3]);
        let highest = _mm256_set1_epi32(count as i32 - 1);
        let weight = _mm256_set1_ps(weight);
        let values = values.as_mut_ptr();
        for start in (0..count).step_by(LANES) {
            // SAFETY: every array has `count` entries, and gathered indices are capped below that.
            unsafe {
                let gather = |successors: &[u32]| {
                    let indices = _mm256_loadu_si256(successors.as_ptr().add(start).cast());
                    _mm256_i32gather_ps::<4>(values, _mm256_min_epu32(indices, highest))
                };
                let sum = _mm256_add_ps(gather(&next.at_first), gather(&next.at_last));
                let reward = _mm256_loadu_ps(rewards.as_ptr().add(start));
                let pulled = _mm256_add_ps(_mm256_mul_ps(weight, sum), reward);
                _mm256_storeu_ps(values.add(start), pulled);
            }
        }
    }
}
