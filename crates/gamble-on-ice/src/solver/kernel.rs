//! The two loops over all segments that every turn runs, in portable and AVX2 form.
//!
//! Both forms do the same arithmetic in the same order, so answers do not depend on the processor.

/// Segments per vector. Every array here has a multiple of this length.
pub(super) const LANES: usize = 8;

/// Added to what decays, so that it never becomes a denormal: those are slow on many processors.
pub(super) const FLOOR: f32 = 1e-20;

/// A segment's probability now, and its discounted sum over all turns to come.
pub(super) type Flow = [f32; 2];

/// Which form of the loops to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kernel {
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

    /// Sets each value to `share` of its two successors' values plus its reward. Later vectors
    /// see earlier ones' results, which spreads values faster than a sweep from a copy would.
    #[allow(unsafe_code)]
    pub(super) fn pull(
        self,
        values: &mut [f32],
        next: &[Vec<u32>; 2],
        rewards: &[f32],
        share: f32,
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::pull(values, next, rewards, share) };
        }
        let [first, last] = [0, 1].map(|side| next[side].chunks_exact(LANES));
        for (block, ((first, last), rewards)) in
            first.zip(last).zip(rewards.chunks_exact(LANES)).enumerate()
        {
            let pulled: [f32; LANES] = std::array::from_fn(|lane| {
                share * (values[first[lane] as usize] + values[last[lane] as usize]) + rewards[lane]
            });
            values[block * LANES..][..LANES].copy_from_slice(&pulled);
        }
    }

    /// Sets `to` to `kept` of each segment's own probability, plus `shares` of the flow of each
    /// segment that leads to it.
    #[allow(unsafe_code)]
    pub(super) fn push(
        self,
        from: &[Flow],
        to: &mut [Flow],
        next: &[Vec<u32>; 2],
        kept: Flow,
        shares: Flow,
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found AVX2.
            return unsafe { avx2::push(from, to, next, kept, shares) };
        }
        keep(from, to, kept);
        for ((flow, &first), &last) in from.iter().zip(&next[0]).zip(&next[1]) {
            let sent = [flow[0] * shares[0], flow[1] * shares[1]];
            for target in [first, last] {
                let target = &mut to[target as usize];
                *target = [target[0] + sent[0], target[1] + sent[1]];
            }
        }
    }
}

#[inline(always)]
fn keep(from: &[Flow], to: &mut [Flow], kept: Flow) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = [from[0] * kept[0] + FLOOR, from[0] * kept[1] + FLOOR];
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use super::{Flow, LANES, keep};
    use std::arch::x86_64::*;

    #[target_feature(enable = "avx2")]
    pub fn pull(values: &mut [f32], next: &[Vec<u32>; 2], rewards: &[f32], share: f32) {
        let count = values.len();
        assert!(count.is_multiple_of(LANES) && count < 1 << 31);
        assert!([next[0].len(), next[1].len(), rewards.len()] == [count; 3]);
        let (highest, share) = (_mm256_set1_epi32(count as i32 - 1), _mm256_set1_ps(share));
        let values = values.as_mut_ptr();
        for start in (0..count).step_by(LANES) {
            // SAFETY: every array has `count` entries, and gathered indices are capped below that.
            unsafe {
                let gather = |side: usize| {
                    let indices = _mm256_loadu_si256(next[side].as_ptr().add(start).cast());
                    _mm256_i32gather_ps::<4>(values, _mm256_min_epu32(indices, highest))
                };
                let pulled = _mm256_mul_ps(share, _mm256_add_ps(gather(0), gather(1)));
                let reward = _mm256_loadu_ps(rewards.as_ptr().add(start));
                _mm256_storeu_ps(values.add(start), _mm256_add_ps(pulled, reward));
            }
        }
    }

    /// AVX2 has no scatter, so each segment's two numbers share a vector instead.
    #[target_feature(enable = "avx2")]
    pub fn push(from: &[Flow], to: &mut [Flow], next: &[Vec<u32>; 2], kept: Flow, shares: Flow) {
        keep(from, to, kept);
        let shares = _mm_set_ps(0.0, 0.0, shares[1], shares[0]);
        // SAFETY: a `Flow` is the eight bytes that this reads, at any alignment.
        let load = |flow: &Flow| unsafe { _mm_castsi128_ps(_mm_loadu_si64(flow.as_ptr().cast())) };
        for ((flow, &first), &last) in from.iter().zip(&next[0]).zip(&next[1]) {
            let sent = _mm_mul_ps(load(flow), shares);
            for target in [first, last] {
                let target = &mut to[target as usize];
                let sum = _mm_castps_si128(_mm_add_ps(load(target), sent));
                // SAFETY: a `Flow` is the eight bytes that this writes, at any alignment.
                unsafe { _mm_storeu_si64(target.as_mut_ptr().cast(), sum) };
            }
        }
    }
}
