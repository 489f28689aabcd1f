//! The traits through which tools drive any problem.

mod bundle;
mod chart;
mod draw;
mod explain;
mod generate;
mod problem;

pub use bundle::{Bundle, Sources};
pub use chart::{Bar, Chart};
pub use draw::Draw;
pub use explain::Explain;
pub use generate::{Generate, Shape};
pub use problem::{Problem, Score};
