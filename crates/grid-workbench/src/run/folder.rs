//! The folder of a run, which one process at a time writes to.
//!
//! Invariant: a case is finished exactly when the record holds its whole line. That line is written
//! last and in one piece, so a kill at any moment leaves at most a cut line, and files to overwrite.

use super::process::wait_for;
use crate::record::{FOLDERS, Plan, RECORD_FILE, RecordFile, line_of};
use crate::{CaseRecord, InFile, write_whole};
use anyhow::{Result, ensure};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The folder for runs that are given none.
pub const RUNS: &str = "runs";
/// The record cannot hold the lock itself, as resuming replaces it.
const LOCK_FILE: &str = ".lock";
/// The lock of a run that was just killed is released within this time.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct RunFolder {
    record: PathBuf,
    plan: Plan,
    _lock: File,
}

impl RunFolder {
    /// Takes a folder that is new or empty, or in which no case was finished. If it holds a run, the
    /// refusal ends with `hint`.
    pub fn create(dir: &Path, plan: Plan, hint: &str) -> Result<RunFolder> {
        let check_is_unused = || {
            let is_used = fs::metadata(dir.join(RECORD_FILE)).is_ok_and(|record| record.len() > 0);
            ensure!(!is_used, "{}{hint}", not_empty(dir));
            Ok(())
        };
        check_is_unused()?;
        let folder = RunFolder::open(dir, plan)?;
        // Another run may have had the folder while we waited for its lock.
        check_is_unused().map(|()| folder)
    }

    /// Takes the folder of a run, or sets one up if there is none.
    pub fn open(dir: &Path, plan: Plan) -> Result<RunFolder> {
        fs::create_dir_all(dir).in_file(dir)?;
        let record = dir.join(RECORD_FILE);
        let is_empty = fs::read_dir(dir).in_file(dir)?.next().is_none();
        ensure!(is_empty || record.exists(), not_empty(dir));
        let open = |path: &Path| File::options().append(true).create(true).open(path).in_file(path);
        let lock = open(&record).and_then(|_| open(&dir.join(LOCK_FILE)))?;
        // Some clusters' file systems have no locks, and a run must still work there.
        let is_ours = || !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(wait_for(LOCK_PATIENCE, is_ours), "another run is writing to {}", dir.display());
        let created = FOLDERS.iter().try_for_each(|folder| fs::create_dir_all(dir.join(folder)));
        created.in_file(dir)?;
        Ok(RunFolder { record, plan, _lock: lock })
    }

    /// The finished cases, in the order in which they ended.
    pub fn cases(&self) -> Result<Vec<CaseRecord>> {
        let file = RecordFile::read(&self.record)?;
        RecordFile::check_disjoint(std::slice::from_ref(&file))?;
        Ok(file.cases)
    }

    /// Marks a case as finished. Its files must have been written.
    pub fn append(&mut self, case: &CaseRecord) -> Result<()> {
        let append = || {
            let mut file = File::options().append(true).open(&self.record)?;
            let length = file.metadata()?.len();
            let line = line_of(case, (length == 0).then_some(&self.plan));
            // After a failed write, as on a full disk, another job must not add to the cut line.
            file.write_all(line.as_bytes()).inspect_err(|_| _ = file.set_len(length))
        };
        append().in_file(&self.record)
    }

    /// Makes these the finished cases, all at once or not at all.
    pub fn replace(&mut self, cases: &[CaseRecord]) -> Result<()> {
        let line = |(place, case)| line_of(case, (place == 0).then_some(&self.plan));
        write_whole(&self.record, String::from_iter(cases.iter().enumerate().map(line)))
    }
}

fn not_empty(dir: &Path) -> String {
    format!("{} is not empty; a run needs a folder of its own", dir.display())
}

/// Creates the next of `runs/PROBLEM-001`, ... Of two runs that race for one, the loser takes the next.
pub(super) fn claim_next(problem: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(RUNS)?;
    let taken = fs::read_dir(RUNS)?.flatten().filter_map(|entry| {
        entry.file_name().to_str()?.strip_prefix(problem)?.strip_prefix('-')?.parse::<u32>().ok()
    });
    let mut number = u64::from(taken.max().unwrap_or(0));
    loop {
        number += 1;
        let dir = Path::new(RUNS).join(format!("{problem}-{number:03}"));
        match fs::create_dir(&dir) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|()| dir),
        }
    }
}
