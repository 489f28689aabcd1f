//! Running a solver on many cases.

mod capture;
mod process;
mod process_tree;

use crate::files::{answer_limit, whole_text};
use crate::record::{FORMAT, RECORD_FILE};
use crate::{Case, CaseRecord, Cases, Error, Fault, Verdict, judge};
use grid_core::Generate;
use process::{Ending, Finished};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{sync::Mutex, time::Duration};

/// The folders of a run, for each case's input, answer and stderr.
const FOLDERS: [&str; 3] = ["in", "out", "err"];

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
}

impl Batch {
    /// One job at a time, without bounds.
    pub fn new(command: Vec<OsString>, time_limit: Duration) -> Batch {
        Batch { command, time_limit, jobs: 1, with_bounds: false }
    }

    /// Runs the cases, keeps their files in `dir`, and returns those that finished, in order.
    ///
    /// The command and every input are checked first, and `dir` must be new or empty. Each case is
    /// added to the record, then passed to `finished`. Setting `stop` kills the running solvers.
    pub fn run<P: Generate>(
        &self,
        cases: &Cases,
        dir: &Path,
        stop: &AtomicBool,
        finished: impl Fn(&CaseRecord) + Sync,
    ) -> Result<Vec<CaseRecord>, Error> {
        let cases = cases.all();
        let program =
            self.command.first().ok_or_else(|| Error::Refused("the command is empty".into()))?;
        which::which(program).map_err(|_| {
            Error::Refused(format!(
                "cannot run {program:?}: there is no such program, or it is not executable"
            ))
        })?;
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.clamp(1, cases.len())).build();
        let pool =
            pool.map_err(|error| Error::Refused(format!("cannot start the jobs: {error}")))?;
        let going = |_: &_| !stop.load(Ordering::Relaxed);
        cases.iter().take_while(going).try_for_each(|case| case.load::<P>().map(drop))?;

        let record_path = dir.join(RECORD_FILE);
        let record = Mutex::new(claim(dir, &record_path)?);
        // `par_bridge` hands out the cases in order, where `par_iter` would split them in halves.
        let done = cases.iter().take_while(going).zip(0..).par_bridge().map(|(case, number)| {
            let Some(case) = self.run_case::<P>(case, cases.len(), dir, stop)? else {
                return Ok(None);
            };
            let line = serde_json::to_string(&case).expect("a record is plain data") + "\n";
            let mut record = record.lock().expect("writing a line does not panic");
            record.write_all(line.as_bytes()).map_err(Error::io(&record_path))?;
            finished(&case);
            Ok(Some((number, case)))
        });
        let mut done: Vec<(usize, _)> =
            pool.install(|| done.filter_map(Result::transpose).collect::<Result<_, Error>>())?;
        done.sort_by_key(|case| case.0);
        Ok(done.into_iter().map(|case| case.1).collect())
    }

    /// Returns `None` if the case was interrupted.
    fn run_case<P: Generate>(
        &self,
        case: &Case,
        planned: usize,
        dir: &Path,
        stop: &AtomicBool,
    ) -> Result<Option<CaseRecord>, Error> {
        let [input_path, answer_path, log_path]: [PathBuf; 3] =
            FOLDERS.map(|folder| dir.join(folder).join(&case.file_name));
        let input = case.load::<P>()?;
        let text = input.to_string();
        fs::write(&input_path, &text).map_err(Error::io(&input_path))?;
        // A file, unlike a pipe, does not mind a solver that never reads it.
        let stdin = File::open(&input_path).map_err(Error::io(&input_path))?;
        let limit = answer_limit::<P>(&input);
        let Finished { ending, time, stdout, stderr } =
            process::run(&self.command, stdin, self.time_limit, limit, stop);
        fs::write(&answer_path, &stdout).map_err(Error::io(&answer_path))?;
        fs::write(&log_path, stderr).map_err(Error::io(&log_path))?;

        let outcome = match ending {
            Ending::Interrupted => return Ok(None),
            Ending::Flooded => Err((Verdict::Illegal, format!("printed more than {limit} bytes"))),
            Ending::TimedOut => Err((Verdict::Late, "killed after the time limit".into())),
            Ending::Failed(cause) => Err((Verdict::Crashed, cause)),
            Ending::Succeeded if time > self.time_limit => {
                Err((Verdict::Late, "finished after the time limit".into()))
            }
            Ending::Succeeded => (whole_text(&stdout, limit).map_err(Fault::from))
                .and_then(|answer| judge::<P>(&input, &answer))
                .map_err(|fault| (Verdict::Illegal, fault.to_string())),
        };
        let (verdict, score, detail) = match outcome {
            Ok(score) => (Verdict::Ok, score.points(), None),
            Err((verdict, detail)) => (verdict, 0, Some(detail)),
        };
        // A bound can take seconds, which an interrupted run should not wait for.
        let with_bound = self.with_bounds && !stop.load(Ordering::Relaxed);
        Ok(Some(CaseRecord {
            format: FORMAT,
            problem: P::NAME.into(),
            case: case.file_name.clone(),
            input_sha256: format!("{:x}", Sha256::digest(text)),
            parameter: P::parameter(&input),
            verdict,
            score,
            bound: with_bound.then(|| P::bound(&input).points()),
            seconds: time.as_secs_f64(),
            detail,
            time_limit: self.time_limit.as_secs_f64(),
            command: self.command.iter().map(|word| word.to_string_lossy().into()).collect(),
            planned,
        }))
    }
}

/// Sets up a run's folder and returns its record. Of two runs that race for it, one is refused.
fn claim(dir: &Path, record: &Path) -> Result<File, Error> {
    fs::create_dir_all(dir).map_err(Error::io(dir))?;
    if fs::read_dir(dir).map_err(Error::io(dir))?.next().is_some() {
        return Err(Error::Refused(format!(
            "{} is not empty; a run needs a folder of its own",
            dir.display()
        )));
    }
    let record = File::create_new(record).map_err(Error::io(record))?;
    FOLDERS
        .iter()
        .try_for_each(|folder| fs::create_dir(dir.join(folder)))
        .map_err(Error::io(dir))?;
    Ok(record)
}
