//! Judging answers, running a solver on many cases, and reading the records of such runs, for any
//! [`Problem`](grid_core::Problem). Nothing here prints or exits.

mod best;
mod cases;
mod certificates;
mod compare;
mod files;
mod gap;
mod judge;
mod list;
mod printable;
mod record;
mod run;
mod stored;
mod summary;
mod verify;
mod writing;

pub use cases::{Answers, Case, Cases, Seeds, Shard};
pub use certificates::{Certified, check_certificate};
pub use compare::{Change, Comparison};
pub use files::{InFile, answer_start, answer_text};
pub use files::{read_answer, read_answer_bytes, read_input, read_text};
pub use gap::{RefutedBound, gap, meets_bound};
pub use judge::{broken_rule, judge, judge_with, readable_cells, unfinished_cells};
pub use list::{ListedRun, list_runs};
pub use printable::{is_unprintable, printable};
pub use record::{
    CaseRecord, Mix, Records, Verdict, command_line, differences, differences_between,
};
pub use run::{Batch, Bounds, RUNS, Run, Solver, TIME_LIMIT_VARIABLE, TOO_SHORT};
pub use stored::StoredCase;
pub use summary::{Band, Summary, gap_or_score, mean_figures, worst_first};
pub use verify::{CaseCheck, Finding, Support};
pub use writing::{check_writable, write_whole};
