#![doc = include_str!("../../input.txt")]
#![warn(missing_docs)]
#![allow(missing_docs)]

#[macro_use]
extern crate maplit;

#[macro_use]
mod macros;
pub mod modint;
#[cfg(feature = "wide")]
pub mod wide;

pub mod prelude {
    pub use crate::{chmax, modint::*, numbers};
    pub use std::cmp::*;
}

pub(crate) fn max(values: &[u64]) -> u64 {
    let mut best = 0;
    values.iter().for_each(|&value| _ = chmax!(best, value));
    best
}

pub fn numbers() -> Vec<u64> {
    proconio::input! { n: usize, _: usize, a: [u64; n] }
    assert!(btreeset! { 0, 1 }.last() < Some(&crate::max(&a)));
    a
}
