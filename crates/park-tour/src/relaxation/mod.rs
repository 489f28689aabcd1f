//! What the bound and the solver share: routes relaxed to perfect matchings, and prices that close
//! the gap between the two. Read the modules in this order.
//!
//! | Module | Job |
//! |---|---|
//! | `sides`, `sets` | Sets of a square's sides, their lengths, and their connected pieces |
//! | `components` | The parts of the park in which a route can lie |
//! | `port`, `ports` | The matching problem, and its movable discount |
//! | `prices` | Cuts against stray pieces, and why they keep the bound true |
//! | `window`, `area` | The priced problem on some squares, and which squares |
//! | `first_matching` | The whole component, matched without prices |
//! | `flaws` | Where a matching promises more than it gives |
//! | `pricing`, `branch` | Removing flaws by prices, and by branch and bound |
//! | `search`, `incumbent` | The order of those steps in one component, and the route that they must beat |
//! | `free_border`, `proof` | Bounds from separate windows that add up |
//! | `whole_branching` | Branching on the whole component, where those windows fall short |
//! | `evidence`, `certificate` | A component's proof as text, for `grid-check` |
//!
//! Nothing here depends on the solver, so tuning the solver never changes a bound. The last three
//! rows only prove, so `solve_for_contest` does not use them.

pub mod area;
pub mod branch;
#[cfg(feature = "tools")]
mod certificate;
pub mod components;
#[cfg(feature = "tools")]
mod evidence;
pub mod first_matching;
mod flaws;
mod free_border;
pub mod incumbent;
pub mod params;
mod port;
pub mod ports;
mod prices;
mod pricing;
pub mod proof;
pub mod search;
pub mod sets;
pub mod sides;
#[cfg(test)]
mod tests;
mod whole_branching;
pub mod window;
