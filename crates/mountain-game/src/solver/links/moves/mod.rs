//! The four kinds of change that the annealing proposes. `relink` has the energy that they share.

pub mod ejection;
mod link_and_cut;
pub mod multi_run;
pub mod relink;
pub mod single_run;
