//! Single-file submissions of any problem's solver.

use crate::Problem;

/// A crate's name as code spells it, and its files as paths below `src` with their text.
pub type Sources = (&'static str, &'static [(&'static str, &'static str)]);

/// A problem whose solver can be flattened into one file for a judge.
pub trait Bundle: Problem {
    /// The most bytes of source that the judge takes.
    const SOURCE_LIMIT: usize;
    /// The problem's own crate, then those that it needs without its default features.
    const SOURCES: &'static [Sources];
}

/// Lists files beside the calling one as [`Sources`] of the calling crate.
#[macro_export]
macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        (env!("CARGO_CRATE_NAME"), &[$(($path, include_str!($path))),*])
    };
}
