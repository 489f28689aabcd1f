//! What the bound and the solver share: two relaxations that ignore most of the order of the moves.
//!
//! `flow` is quick, and lets the solver stop early. `program` is a tighter linear program and `pdhg`
//! solves it: `duality` makes a bound of its prices, and the solver uses its variables.

pub mod duality;
pub mod flow;
pub mod pdhg;
pub mod program;
