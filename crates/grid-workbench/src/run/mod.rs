//! Running a solver on many cases.
//!
//! | Module | Job |
//! |---|---|
//! | `case`, `verdict` | One case, and how it is judged |
//! | `process`, `process_tree`, `capture` | One run of the solver: its limits, its children, its output |
//! | `folder`, `resume` | The files of a run, and going on with them |
//! | `solver_files`, `git` | Which version of the solver runs |

mod capture;
mod case;
mod folder;
mod git;
mod process;
mod process_tree;
mod resume;
mod solver_files;
mod verdict;

pub(crate) use case::failure_score;
pub(crate) use folder::{RunFolder, case_files};

use crate::files::sha256;
use crate::record::Plan;
use crate::{CaseRecord, Cases, Error};
use case::CaseRunner;
use grid_core::Generate;
use process_tree::Watchdog;
use rayon::prelude::*;
use solver_files::SolverFiles;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{ffi::OsString, marker::PhantomData, path::Path, sync::Mutex, time::Duration};

/// A solver and the terms on which it runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The program and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    /// A solver that takes longer is late.
    pub time_limit: Duration,
    /// How many cases run at once.
    pub jobs: usize,
    /// Whether to compute each case's bound.
    pub with_bounds: bool,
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
    /// What the contests allow.
    pub const MEMORY_LIMIT_MIB: u64 = 1024;

    /// One job at a time, without bounds, in the contests' memory.
    pub fn new(command: Vec<OsString>, time_limit: Duration) -> Batch {
        Batch {
            command,
            time_limit,
            jobs: 1,
            with_bounds: false,
            memory_limit_mib: Batch::MEMORY_LIMIT_MIB,
            resumes: false,
            note: None,
            trusts_proofs: false,
        }
    }

    /// Runs the cases, keeps their files in `dir`, and returns those that finished, in order.
    ///
    /// The command and every input are checked first, and `dir` must be new or empty unless the batch
    /// resumes. Each case is added to the record, then passed to `finished`. Setting `stop` kills the
    /// running solvers.
    pub fn run<P: Generate>(
        &self,
        cases: &Cases,
        dir: &Path,
        stop: &AtomicBool,
        finished: impl Fn(&CaseRecord) + Sync,
    ) -> Result<Vec<CaseRecord>, Error> {
        match self.check::<P>(cases, stop)? {
            Some(checked) => checked.open(dir)?.run(stop, finished),
            None => Ok(Vec::new()),
        }
    }

    /// The first step of [`run`](Batch::run), which checks the command and every input, and writes
    /// nothing. Returns `None` if `stop` is set meanwhile.
    pub fn check<'a, P: Generate>(
        &'a self,
        cases: &'a Cases,
        stop: &AtomicBool,
    ) -> Result<Option<CheckedBatch<'a, P>>, Error> {
        let solver_files = SolverFiles::of(&self.command)?;
        let (mut input_hashes, mut listing) = (Vec::new(), Vec::new());
        for case in cases.all() {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let hash = sha256(&case.load::<P>()?.to_string());
            listing.push(format!("{hash} {:?}\n", case.file_name));
            input_hashes.push(hash);
        }
        listing.sort_unstable();
        let template = self.template::<P>(cases, solver_files.sha256(), sha256(&listing.concat()));
        Ok(Some(CheckedBatch {
            batch: self,
            cases,
            input_hashes,
            solver_files,
            template,
            problem: PhantomData,
        }))
    }

    /// A record with all that the cases share.
    fn template<P: Generate>(
        &self,
        cases: &Cases,
        solver_sha256: String,
        cases_sha256: String,
    ) -> CaseRecord {
        let (git_commit, git_dirty) = git::commit_and_dirt().unzip();
        CaseRecord {
            problem: P::NAME.into(),
            time_limit: self.time_limit.as_secs_f64(),
            command: self.command.iter().map(|word| word.to_string_lossy().into()).collect(),
            planned: cases.all().len(),
            memory_limit_mib: Some(self.memory_limit_mib),
            note: self.note.clone(),
            git_commit,
            git_dirty,
            solver_sha256: Some(solver_sha256),
            cases_sha256: Some(cases_sha256),
            shard: cases.shard.map(|shard| [shard.number, shard.count]),
            ..CaseRecord::blank()
        }
    }
}

/// A batch whose command and inputs have been checked.
pub struct CheckedBatch<'a, P> {
    batch: &'a Batch,
    cases: &'a Cases,
    input_hashes: Vec<String>,
    solver_files: SolverFiles,
    template: CaseRecord,
    problem: PhantomData<fn() -> P>,
}

impl<'a, P: Generate> CheckedBatch<'a, P> {
    /// The second step, which takes the folder and reads any cases that are finished there.
    pub fn open(mut self, dir: &'a Path) -> Result<OpenBatch<'a, P>, Error> {
        let (folder, earlier) = if self.batch.resumes {
            RunFolder::resume(dir, |finished| resume::check(finished, &self.template, dir))?
        } else {
            (RunFolder::create(dir)?, Vec::new())
        };
        let earlier_note = earlier.last().and_then(|case| case.note.clone());
        self.template.note = self.template.note.or(earlier_note);
        Ok(OpenBatch { checked: self, dir, folder, earlier })
    }
}

/// A batch that has its folder.
pub struct OpenBatch<'a, P> {
    checked: CheckedBatch<'a, P>,
    dir: &'a Path,
    folder: RunFolder,
    earlier: Vec<CaseRecord>,
}

impl<P: Generate> OpenBatch<'_, P> {
    /// The cases that a resumed run had already finished.
    pub fn earlier(&self) -> &[CaseRecord] {
        &self.earlier
    }

    /// The last step. It passes only the new cases to `finished`, but returns the earlier ones too.
    pub fn run(
        self,
        stop: &AtomicBool,
        finished: impl Fn(&CaseRecord) + Sync,
    ) -> Result<Vec<CaseRecord>, Error> {
        let OpenBatch { checked, dir, folder, earlier } = self;
        let cases = checked.cases.all();
        let mut done: HashMap<String, CaseRecord> =
            earlier.into_iter().map(|case| (case.case.clone(), case)).collect();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(checked.batch.jobs.clamp(1, cases.len()))
            .build();
        let pool =
            pool.map_err(|error| Error::Refused(format!("cannot start the jobs: {error}")))?;
        let watchdog = Watchdog::start().map_err(Error::io(Path::new("/bin/sh")))?;
        let runner = CaseRunner { checked: &checked, dir, watchdog, stop };
        let (folder, plan) =
            (Mutex::new(folder), Plan::new(checked.input_hashes.iter().map(String::as_str)));

        let pending = cases
            .iter()
            .zip(&checked.input_hashes)
            .filter(|(case, _)| !done.contains_key(&case.file_name));
        // `par_bridge` hands out the cases in order, where `par_iter` would split them in halves.
        let new = pending.take_while(|_| !stop.load(Ordering::Relaxed)).par_bridge().map(
            |(case, hash)| {
                let Some(case) = runner.run(case, hash)? else { return Ok(None) };
                let mut folder = folder.lock().expect("writing a line does not panic");
                folder.append(&case, &plan)?;
                finished(&case);
                Ok(Some((case.case.clone(), case)))
            },
        );
        let new: Vec<_> =
            pool.install(|| new.filter_map(Result::transpose).collect::<Result<_, Error>>())?;
        done.extend(new);
        Ok(cases.iter().filter_map(|case| done.remove(&case.file_name)).collect())
    }
}
