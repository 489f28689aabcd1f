//! The robot's Markov chain, on which the herding and the greedy both run.

pub mod kernel;
pub mod live;
pub mod rink;
pub mod simulation;
