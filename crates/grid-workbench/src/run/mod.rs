//! Running a solver on many cases.
//!
//! | Module | Job |
//! |---|---|
//! | `batch` | The solver and its limits |
//! | `case`, `verdict`, `figures`, `bounds` | One case, how it is judged, the solver's own figures, and its bound |
//! | `program`, `process`, `process_tree`, `capture` | One run of the solver: its limits, its children, its output |
//! | `folder`, `resume` | The files of a run, and going on with them |
//! | `solver_files`, `git` | Which version of the solver runs |

mod batch;
mod bounds;
mod capture;
mod case;
mod figures;
mod folder;
mod git;
mod process;
mod process_tree;
mod program;
mod resume;
mod solver_files;
mod verdict;

pub use batch::{Batch, Solver};
pub use bounds::Bounds;
pub use folder::RUNS;
pub(crate) use folder::RunFolder;
pub use program::TIME_LIMIT_VARIABLE;
pub use verdict::TOO_SHORT;

use crate::{CaseRecord, Cases, files::sha256, record::Plan};
use anyhow::{Context, Result};
use case::{CaseRunner, Source};
use grid_core::Tools;
use program::Program;
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// A batch whose command and inputs have been checked, and that has its folder.
pub struct Run<'a> {
    /// The cases that it had already finished, if it is resumed.
    pub earlier: Vec<CaseRecord>,
    /// The names of cases that it had finished, but whose answers are lost or changed.
    pub lost: Vec<String>,
    folder: RunFolder,
    cases: &'a Cases,
    input_hashes: Vec<String>,
    runner: CaseRunner<'a>,
}

impl<'a> Run<'a> {
    /// Checks the command and every input, and only then takes `dir`, or else the next folder in [`RUNS`].
    /// Setting `stop` makes this return `None`, and later kills the running solvers.
    pub fn open<P: Tools>(
        batch: &'a Batch,
        cases: &'a Cases,
        dir: Option<PathBuf>,
        stop: &'a AtomicBool,
    ) -> Result<Option<Run<'a>>> {
        let mut template = batch.template::<P>(cases);
        let source = match &batch.solver {
            Solver::Answers(answers) => Source::Answers(answers),
            Solver::Command(command) => {
                let program = Program::find(command, &batch.writes)?;
                template.solver_sha256 = Some(program.files.sha256());
                Source::Program(program)
            }
        };
        let (mut input_hashes, mut listing) = (Vec::new(), Vec::new());
        for case in &cases.all {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let hash = sha256(case.load::<P>()?.to_string());
            listing.push(format!("{hash} {:?}\n", case.file_name));
            input_hashes.push(hash);
        }
        listing.sort_unstable();
        template.cases_sha256 = Some(sha256(listing.concat()));

        let dir = dir.map_or_else(|| folder::claim_next(P::NAME).context(RUNS), Ok)?;
        let plan = Plan::new(input_hashes.iter().map(String::as_str));
        let mut folder = match batch.resumes {
            true => RunFolder::open(&dir, plan)?,
            false => RunFolder::create(&dir, plan, ", unless it resumes this one")?,
        };
        let mut runner = CaseRunner { batch, dir, source, template, stop };
        let (earlier, lost) = resume::take_over::<P>(&mut folder, &mut runner, cases)?;
        Ok(Some(Run { earlier, lost, folder, cases, input_hashes, runner }))
    }

    /// Where its files are kept.
    pub fn dir(&self) -> &Path {
        &self.runner.dir
    }

    /// The name of each case whose input an earlier one has too, with the name of that one.
    pub fn repeated_inputs(&self) -> Vec<[&str; 2]> {
        let mut names = HashMap::new();
        let cases = self.cases.all.iter().map(|case| &*case.file_name).zip(&self.input_hashes);
        cases.filter_map(|(name, hash)| Some([name, names.insert(hash, name)?])).collect()
    }

    /// Gives the earlier cases any bounds that they lack, and runs the others. Each of those is added to
    /// the record, and then passed to `on_finished`. Returns all the finished cases in order.
    pub fn finish<P: Tools>(
        self,
        on_finished: impl Fn(&CaseRecord) + Sync,
    ) -> Result<Vec<CaseRecord>> {
        let Run { mut earlier, mut folder, cases, input_hashes, runner, .. } = self;
        let cases = &cases.all;
        let is_going = || !runner.stop.load(Ordering::Relaxed);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(runner.batch.jobs.min(cases.len()));
        let pool = pool.build().context("cannot start the jobs")?;
        if runner.batch.bounds != Bounds::None && !earlier.is_empty() {
            let unstopped = earlier.par_iter_mut().filter(|_| is_going());
            pool.install(|| unstopped.try_for_each(|case| runner.add_bound::<P>(case)))?;
            folder.replace(&earlier)?;
        }

        let by_name = |case: CaseRecord| (case.case.clone(), case);
        let mut done: HashMap<_, _> = earlier.into_iter().map(by_name).collect();
        let pending = (cases.iter().zip(&input_hashes))
            .filter(|(case, _)| !done.contains_key(&case.file_name))
            .take_while(|_| is_going());
        let folder = Mutex::new(folder);
        let run_one = |(case, hash): (_, &String)| {
            let Some(mut case) = runner.run::<P>(case, hash)? else { return Ok(None) };
            // The case is kept even if its bound fails or is interrupted.
            let bounded = runner.add_bound::<P>(&mut case);
            let mut folder = folder.lock().expect("writing a line does not panic");
            folder.append(&case)?;
            on_finished(&case);
            bounded.map(|()| Some(by_name(case)))
        };
        // `par_bridge` hands out the cases in order, where `par_iter` would split them in halves.
        let new: Result<Vec<_>> = pool.install(|| pending.par_bridge().map(run_one).collect());
        done.extend(new?.into_iter().flatten());
        Ok(cases.iter().filter_map(|case| done.remove(&case.file_name)).collect())
    }
}
