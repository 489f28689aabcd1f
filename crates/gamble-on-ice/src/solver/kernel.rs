//! The sparse matrix-vector products that every turn runs, in portable and AVX2 form.
//!
//! Invariant: both forms do the same arithmetic in the same order, so answers do not depend on the
//! processor. Each product is one pass over the segments.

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
            let pulled: [f32; LANES] = std::array::from_fn(|lane| {
                let sum = values[first[lane] as usize] + values[last[lane] as usize];
                weight * sum + rewards[lane]
            });
            values[vector * LANES..][..LANES].copy_from_slice(&pulled);
        }
    }

    /// Sets `to` to `kept` times each segment's own probability, plus `sent` times the flow of each
    /// segment that leads to it.
    #[allow(unsafe_code)]
    pub fn push(self, from: &[Flow], to: &mut [Flow], next: &Successors, kept: Flow, sent: Flow) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::push(from, to, next, kept, sent) };
        }
        keep(from, to, kept);
        for ((flow, &first), &last) in from.iter().zip(&next.at_first).zip(&next.at_last) {
            let probability = flow.probability * sent.probability;
            let arriving = Flow { probability, visits: flow.visits * sent.visits };
            for successor in [first, last] {
                let target = &mut to[successor as usize];
                *target = *target + arriving;
            }
        }
    }
}

#[inline(always)]
fn keep(from: &[Flow], to: &mut [Flow], kept: Flow) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = kept * from.probability + Flow { probability: FLOOR, visits: FLOOR };
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use super::{Flow, LANES, Successors, keep};
    use std::arch::x86_64::*;
    use std::ptr;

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

    /// AVX2 has no scatter, so each segment's two numbers share a vector instead.
    #[target_feature(enable = "avx2")]
    pub fn push(from: &[Flow], to: &mut [Flow], next: &Successors, kept: Flow, sent: Flow) {
        keep(from, to, kept);
        let sent = _mm_set_ps(0.0, 0.0, sent.visits, sent.probability);
        let load = |flow: &Flow| {
            // SAFETY: a `Flow` is the eight bytes that this reads, at any alignment.
            _mm_castsi128_ps(unsafe { _mm_loadu_si64(ptr::from_ref(flow).cast()) })
        };
        for ((flow, &first), &last) in from.iter().zip(&next.at_first).zip(&next.at_last) {
            let arriving = _mm_mul_ps(load(flow), sent);
            for successor in [first, last] {
                let target = &mut to[successor as usize];
                let sum = _mm_castps_si128(_mm_add_ps(load(target), arriving));
                // SAFETY: a `Flow` is the eight bytes that this writes, at any alignment.
                unsafe { _mm_storeu_si64(ptr::from_mut(target).cast(), sum) };
            }
        }
    }
}
