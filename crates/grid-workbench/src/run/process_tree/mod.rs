//! A solver together with every process that it starts, and what they use.

#[cfg(unix)]
mod members;
#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod watchdog;

#[cfg(not(unix))]
pub(super) use portable::{ProcessTree, Watchdog, may_be_told_to_end};
#[cfg(unix)]
pub(super) use {
    unix::{ProcessTree, may_be_told_to_end},
    watchdog::Watchdog,
};

/// What a solver has used, as far as the system tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
}
