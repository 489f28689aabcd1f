//! The sparse matrix-vector products that every turn runs. Each is one pass over its segments.
//!
//! They wait for scattered loads and stores, so gather instructions do not make them faster.

/// Added to what decays, so that it never becomes a denormal: those are slow on many processors.
pub const FLOOR: f32 = 1e-20;

/// The segments that cross a segment at its first and its last cell, packed to be read in one load.
pub type Successors = [u16; 2];

/// Sets the value of each of `segments` to `weight` times the sum of its successors' values, plus its
/// reward. Later ones see earlier ones' results (Gauss-Seidel), which converges faster than a copy.
pub fn pull(
    segments: impl Iterator<Item = usize>,
    values: &mut [f32],
    successors: &[Successors],
    rewards: &[f32],
    weight: f32,
) {
    // With equal lengths, one bounds check serves all the arrays.
    let (successors, rewards) = (&successors[..values.len()], &rewards[..values.len()]);
    for segment in segments {
        let [first, last] = successors[segment].map(usize::from);
        values[segment] = weight * (values[first] + values[last]) + rewards[segment];
    }
}

/// On `segments`, which lead to no others, sets `to` to the probabilities after a slide: half stays on
/// its segment, and a quarter goes to each successor.
pub fn push(segments: &[u16], from: &[f32], to: &mut [f32], successors: &[Successors]) {
    let (successors, to) = (&successors[..from.len()], &mut to[..from.len()]);
    let segments = segments.iter().map(|&segment| usize::from(segment));
    for segment in segments.clone() {
        to[segment] = 0.5 * from[segment] + FLOOR;
    }
    for segment in segments {
        let arriving = 0.25 * from[segment];
        for successor in successors[segment].map(usize::from) {
            to[successor] += arriving;
        }
    }
}
