//! Dynamic programming over a carving decomposition, for parks of narrow passages.
//!
//! A matching cannot see whether pieces are joined, and in such a park that decides the route. Here
//! clusters of squares are merged two at a time, and each keeps the longest way for a route to use and
//! to join its boundary sides. The time is linear in the squares, and exponential in the *width*: the
//! most sides on a cluster's boundary. Cook and Seymour solve the travelling salesman problem in this
//! way, in "Tour merging via branch-decomposition" (2003). Read the modules in this order.
//!
//! | Module | Job |
//! |---|---|
//! | `table`, `merge` | The states of a cluster, and those of two clusters together |
//! | `plan`, `cheap_plans` | An order of merges, and how to find a cheap one |
//! | `tree` | Carrying a plan out, and tracing the best state back |
//! | `reduction` | Making the cheapest merges once and for all |
//! | `sample` | Measuring how narrow a component is, before that is paid for |
//! | `window`, `outside` | Solving some of the clusters that are left, and what the rest joins |
//! | `search` | Solving all of them at once, which is a proof, or else window by window |
//!
//! It is tested against brute force on tiny parks, and against the matching's proofs on larger ones.
//! No contest park needs it, so `solve_for_contest` does not use it.

mod cheap_plans;
mod merge;
mod outside;
mod plan;
pub mod reduction;
pub mod sample;
pub mod search;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod window;
