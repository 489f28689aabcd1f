//! The record of a run: one JSON line per finished case.
//!
//! Users keep these files, so every format ever released must stay readable. Each only adds fields
//! and verdicts to the one before. An added field that has no value is left out when a case is written.

mod file;
mod missing;
mod plan;
mod records;
mod terms;

pub(crate) use file::{RecordFile, line_of, real_path, record_paths};
pub(crate) use missing::missing_cases;
pub(crate) use plan::Plan;
pub use records::{Mix, Records};
pub(crate) use terms::{TERMS, Term};
pub use terms::{command_line, differences, differences_between};

use crate::{RefutedBound, gap};
use grid_core::Score;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, fmt};

pub(crate) const FORMAT: u32 = 5;
pub(crate) const RECORD_FILE: &str = "record.jsonl";
/// The folders of a run, for each case's input, answer and stderr.
pub(crate) const FOLDERS: [&str; 3] = ["in", "out", "err"];
/// Bytes kept from each end of stderr.
pub(crate) const LOG_END: usize = 512 << 10;

/// Where a run keeps the input, the answer and the stderr of a case.
pub(crate) fn case_files(dir: &Path, case: &str) -> [PathBuf; 3] {
    FOLDERS.map(|folder| dir.join(folder).join(case))
}

/// Where it keeps the certificate of a case's bound.
pub(crate) fn certificate_file(dir: &Path, case: &str) -> PathBuf {
    dir.join("proofs").join(format!("{case}.gz"))
}

/// How a case ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// A legal answer, on time.
    #[default]
    Ok,
    /// An answer that cannot be read or breaks a rule.
    Illegal,
    /// The solver ran past the time limit.
    Late,
    /// The solver did not start, or did not exit with status 0.
    Crashed,
    /// The solver held more memory than the limit.
    Memory,
    /// A folder of answers has none for this input.
    Missing,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One line of a record. Each stands alone, so records can be concatenated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseRecord {
    /// The version of this format.
    pub format: u32,
    /// The problem's name.
    pub problem: String,
    /// The input's file name.
    pub case: String,
    /// The SHA-256 of the input in its clean form, which identifies it across runs.
    pub input_sha256: String,
    /// The problem's main parameter for this input.
    pub parameter: f64,
    /// How the case ended.
    pub verdict: Verdict,
    /// The score in whole points; 0 unless the verdict is ok.
    pub score: i64,
    /// The bound in whole points, if it was asked for.
    pub bound: Option<i64>,
    /// The solver's wall-clock time, unless the answer already existed.
    pub seconds: Option<f64>,
    /// What went wrong, unless the verdict is ok.
    pub detail: Option<String>,
    /// The time limit in seconds.
    pub time_limit: f64,
    /// The solver's program and arguments, or nothing if the answer already existed.
    pub command: Vec<String>,
    /// How many cases the run set out to do.
    pub planned: usize,

    /// The seed, if the input was generated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Whether the answer is proven optimal, if there is a bound or a solver whose proofs are trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// What a late but legal answer would have scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late_score: Option<i64>,
    /// What a failed case counts as in every figure, if legal answers to its input can score below 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure_score: Option<i64>,
    /// Something that does not fail the case, but that its reader should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// The processor time of the solver and its children, where the system tells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
    /// The most memory that they held at once, where the system tells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_memory_mib: Option<f64>,
    /// The limit on that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_limit_mib: Option<u64>,
    /// When the case began, in UTC, as in `2026-01-31T12:00:00Z`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    /// The user's note on the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The commit of the repository in which the run was started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_commit: Option<String>,
    /// Whether a tracked file differed from that commit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_dirty: Option<bool>,
    /// A SHA-256 of the solver's program and of the files that its arguments name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver_sha256: Option<String>,
    /// A SHA-256 of the names and inputs of all the cases that the run set out to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases_sha256: Option<String>,
    /// `[K, N]`, if the run was the Kth of N shards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<[usize; 2]>,
    /// The folder that the answer came from, if it already existed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,

    /// The SHA-256 of the stored answer's bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer_sha256: Option<String>,
    /// In formats 3 and 4, the SHA-256 of each data file, which `solver_sha256` did not yet cover.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub argument_sha256: BTreeMap<String, String>,
    /// The bound before rounding, if the contest's scores are decimals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_bound: Option<f64>,
    /// The SHA-256 of the program that computed the bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound_by: Option<String>,
    /// The start of each planned input's hash. It stands in a run's first line only, and is taken out when read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) plan: Option<Plan>,

    /// The SHA-256 of the stored certificate's bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate_sha256: Option<String>,
    /// The bound that the checker confirms, in whole points, if that is weaker than `bound`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certified_bound: Option<i64>,

    /// The numbers that the solver printed on stderr, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, serde_json::Number>,
}

impl CaseRecord {
    /// The most points that another answer could gain, if there is a bound that the score does not refute.
    pub fn gap(&self) -> Option<i64> {
        gap(self.counted_score(), self.bound?, self.is_proven()).ok()
    }

    /// Whether the record says that the answer is optimal, and does not contradict itself.
    pub fn is_proven(&self) -> bool {
        self.optimal == Some(true) && self.is_ok() && self.refutation().is_none()
    }

    /// The error, if a legal answer scores more than the bound.
    pub fn refutation(&self) -> Option<RefutedBound> {
        gap(self.legal_score()?, self.bound?, false).err()
    }

    /// The score of a legal answer, even if it was late.
    pub(crate) fn legal_score(&self) -> Option<i64> {
        if self.is_ok() { Some(self.score) } else { self.late_score }
    }

    /// The bound in the contest's own form. Before format 3 that was not kept of a decimal.
    pub(crate) fn stored_bound(&self) -> Option<Score> {
        self.exact_bound.map(Score::Decimal).or(self.bound.map(Score::Points))
    }

    /// The score, or for a failed case one that no legal answer is below.
    pub fn counted_score(&self) -> i64 {
        self.failure_score.unwrap_or(self.score)
    }

    /// The seed, unless the case's name already says it.
    pub fn unnamed_seed(&self) -> Option<u64> {
        self.seed.filter(|seed| self.case != format!("{seed:04}.txt"))
    }

    /// Whether a solver ran, rather than the answer existing already.
    pub fn was_run(&self) -> bool {
        !self.command.is_empty()
    }

    /// Whether the verdict is ok.
    pub fn is_ok(&self) -> bool {
        self.verdict == Verdict::Ok
    }

    /// The score as text, or the verdict if the case failed.
    pub fn score_or_verdict(&self) -> String {
        if self.is_ok() { self.score.to_string() } else { self.verdict.to_string() }
    }
}

/// Sorts `2.txt` before `10.txt`.
pub(crate) fn name_order(name: &str) -> (usize, &str) {
    (name.len(), name)
}

/// The present time, as a record holds it.
pub(crate) fn now() -> String {
    humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string()
}
