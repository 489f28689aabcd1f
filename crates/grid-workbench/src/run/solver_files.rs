//! The files that make up a solver: their hashes, and a check that they stay as they were.

use crate::files::{sha256, sha256_of};
use crate::writing::file_behind;
use anyhow::{Result, bail};
use sha2::{Sha256, digest::Output};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf, absolute};
use std::{ffi::OsString, fs::File, time::SystemTime};

pub(super) struct SolverFiles(Vec<SolverFile>);

/// What a path held when the run started, which may be nothing.
struct SolverFile {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// `None` if the file cannot be read, as a program need not be.
    sha256: Option<Output<Sha256>>,
}

/// A file's length and times, which change whenever it does, and are quick to read.
type Stamp = (u64, Option<SystemTime>, (i64, i64));

impl SolverFiles {
    /// The program, and every file that an argument names, as a whole or after `=`, but for those that the
    /// solver `writes`.
    pub fn of(program: &Path, arguments: &[OsString], writes: &[PathBuf]) -> SolverFiles {
        let named = arguments.iter().flat_map(|argument| {
            let value = argument.to_str().and_then(|text| Some(Path::new(text.split_once('=')?.1)));
            [Path::new(argument)].into_iter().chain(value)
        });
        let written = Vec::from_iter(writes.iter().flat_map(absolute));
        let is_written = |path: &Path| absolute(path).is_ok_and(|path| written.contains(&path));
        // `/dev/stdin` and its like are other files for the solver than for us.
        let is_stream = |path: &Path| matches!(file_behind(path), Ok(None));
        let kept = named.filter(|path| !is_written(path) && !is_stream(path));
        SolverFiles([program].into_iter().chain(kept).map(SolverFile::read).collect())
    }

    /// It depends on the contents alone, so a copy of the solver has the same.
    pub fn sha256(&self) -> String {
        sha256(Vec::from_iter(self.0.iter().filter_map(|file| file.sha256).flatten()))
    }

    /// Refuses to go on if a file has appeared, or has other contents than at the start.
    pub fn check(&self) -> Result<()> {
        let Some(file) = self.0.iter().find(|file| file.has_changed()) else { return Ok(()) };
        bail!(
            "{} has changed, so the run stops and keeps only the cases before that; \
             if your solver writes this file, name it with --writes",
            file.path.display()
        )
    }
}

impl SolverFile {
    fn read(path: &Path) -> SolverFile {
        let stamp = stamp(path);
        let sha256 = stamp.as_ref().and_then(|_| sha256_of(File::open(path)));
        SolverFile { path: path.into(), stamp, sha256 }
    }

    fn has_changed(&self) -> bool {
        stamp(&self.path) != self.stamp
            && (self.sha256.is_none() || SolverFile::read(&self.path).sha256 != self.sha256)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok().filter(|found| found.is_file())?;
    // A copy can keep the time of modification, but not that of the last change.
    #[cfg(unix)]
    let changed = (metadata.ctime(), metadata.ctime_nsec());
    #[cfg(not(unix))]
    let changed = (0, 0);
    Some((metadata.len(), metadata.modified().ok(), changed))
}
