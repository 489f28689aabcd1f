//! What the bound and the solver share: routes relaxed to perfect matchings.
//!
//! | Module | Job |
//! |---|---|
//! | `sides`, `sets` | Sets of a square's sides, their lengths, and their connected pieces |
//! | `components` | The parts of the park in which a route can lie |
//! | `ports` | The matching problem |
//! | `region`, `outside` | What a matching is worth, given the route round it |
//! | `branch` | Branch and bound, from matchings to routes |
//!
//! Nothing here depends on the solver, so tuning the solver never changes a bound.

pub mod branch;
pub mod components;
mod outside;
pub mod ports;
pub mod region;
pub mod sets;
pub mod sides;
