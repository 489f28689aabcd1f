//! What the `gridlab` command does, for any [`Problem`](grid_core::Problem): read files as people
//! save them, judge answers, run batches, list and compare runs, draw pictures and bundle solvers.
//!
//! Nothing here prints or exits.

mod best;
mod bundle;
mod cases;
mod compare;
mod error;
mod files;
mod judge;
mod list;
mod printable;
mod record;
mod run;
mod stored;
mod summary;
mod vis;

pub use best::{Archive, Gathered};
pub use bundle::{bundle, bundle_program};
pub use cases::{Case, Cases, Seeds, Shard};
pub use compare::{Change, Comparison};
pub use error::Error;
pub use files::{InputFile, read_answer, read_input};
pub use judge::{Fault, judge, judge_with};
pub use list::{ListedRun, Listing};
pub use printable::{is_unprintable, printable};
pub use record::{CaseRecord, Records, Verdict, differences};
pub use run::{Batch, CheckedBatch, OpenBatch};
pub use summary::{Band, Summary};
pub use vis::{Picture, REPLAY_BYTES, comparison_page, run_page};
