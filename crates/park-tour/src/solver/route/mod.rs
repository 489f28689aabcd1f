//! From any sides to one route.
//!
//! | Module | Job |
//! |---|---|
//! | `parity`, `bottlenecks` | Making every square even: quickly, or better on an overgrown park |
//! | `faces` | Joining the pieces |
//! | `state`, `crossover` | Keeping the best route, and what is better in another |
//! | `tour` | From sides to a list of squares |

pub mod bottlenecks;
pub mod crossover;
pub mod faces;
mod parity;
pub mod state;
pub mod tour;
