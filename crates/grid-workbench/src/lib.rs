//! What the `gridlab` command does, for any [`Problem`](grid_core::Problem): read files as people
//! save them, judge answers, run batches, compare runs, draw pictures and bundle solvers.
//!
//! Nothing here prints or exits.

mod bundle;
mod cases;
mod compare;
mod error;
mod files;
mod judge;
mod record;
mod run;
mod summary;
mod vis;

pub use bundle::{bundle, bundle_program};
pub use cases::{Case, Cases, Seeds};
pub use compare::{Change, Comparison};
pub use error::Error;
pub use files::{InputFile, read_answer, read_input};
pub use judge::{Fault, judge, judge_with};
pub use record::{CaseRecord, Records, Verdict};
pub use run::Batch;
pub use summary::{Band, Summary};
pub use vis::Picture;
