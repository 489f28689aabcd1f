//! What a run is asked to do.

use super::{bounds::Bounds, git};
use crate::{Answers, CaseRecord, Cases, record::FORMAT};
use grid_core::Tools;
use std::{ffi::OsString, path::PathBuf, time::Duration};

/// What gives each case its answer.
#[derive(Clone, Debug)]
pub enum Solver {
    /// A program and its arguments. No shell sees them.
    Command(Vec<OsString>),
    /// Files that already exist.
    Answers(Answers),
}

/// A solver and the terms on which it runs.
#[derive(Clone, Debug)]
pub struct Batch {
    /// What answers.
    pub solver: Solver,
    /// The files that the command names and the solver writes. No other may change.
    pub writes: Vec<PathBuf>,
    /// A solver that takes longer is late.
    pub time_limit: Duration,
    /// How many cases run at once.
    pub jobs: usize,
    /// Whether each case gets a bound.
    pub bounds: Bounds,
    /// A solver that holds more memory fails. Its stack may grow to this size.
    pub memory_limit_mib: u64,
    /// Whether to go on with the run that the folder holds, if there is one.
    pub resumes: bool,
    /// Any text to keep with the run. A resumed run without one keeps the note that it had.
    pub note: Option<String>,
    /// Whether the line `Proven optimal` on the solver's stderr counts as a proof.
    pub trusts_proofs: bool,
}

impl Batch {
    /// A record with what the cases share, but for the hashes.
    pub(super) fn template<P: Tools>(&self, cases: &Cases) -> CaseRecord {
        let shared = CaseRecord {
            format: FORMAT,
            problem: P::NAME.into(),
            time_limit: self.time_limit.as_secs_f64(),
            planned: cases.all.len(),
            note: self.note.clone(),
            shard: cases.shard.map(|shard| [shard.number, shard.count]),
            ..CaseRecord::default()
        };
        match &self.solver {
            Solver::Answers(answers) => {
                CaseRecord { source: Some(answers.dir.display().to_string()), ..shared }
            }
            Solver::Command(words) => {
                let (git_commit, git_dirty) = git::commit_and_dirt().unzip();
                CaseRecord {
                    command: words.iter().map(|word| word.to_string_lossy().into()).collect(),
                    memory_limit_mib: Some(self.memory_limit_mib),
                    git_commit,
                    git_dirty,
                    ..shared
                }
            }
        }
    }
}
