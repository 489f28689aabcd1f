//! The record of a run: one JSON line per finished case.
//!
//! Users keep these files, so every format ever released must stay readable.

use crate::{Error, files::decode_unfinished};
use grid_core::text::Lines;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};
use walkdir::WalkDir;

pub(crate) const FORMAT: u32 = 1;
pub(crate) const RECORD_FILE: &str = "record.jsonl";

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A legal answer, on time.
    Ok,
    /// An answer that cannot be read or breaks a rule.
    Illegal,
    /// The solver ran past the time limit.
    Late,
    /// The solver did not start, or did not exit with status 0.
    Crashed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One line of a record. Each stands alone, so records can be concatenated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// The solver's wall-clock time.
    pub seconds: f64,
    /// What went wrong, unless the verdict is ok.
    pub detail: Option<String>,
    /// The time limit in seconds.
    pub time_limit: f64,
    /// The solver's program and arguments.
    pub command: Vec<String>,
    /// How many cases the run set out to do.
    pub planned: usize,
}

impl CaseRecord {
    /// The bound less the score.
    pub fn gap(&self) -> Option<i64> {
        self.bound.map(|bound| bound.saturating_sub(self.score))
    }
}

/// The cases of one or more runs of one problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Records {
    /// At least one, in order of name.
    pub cases: Vec<CaseRecord>,
    /// Warnings about runs that did not finish.
    #[doc(alias = "warnings")]
    pub cautions: Vec<String>,
}

impl Records {
    /// Reads each path: a record file, or a folder with records at any depth.
    /// Refuses a mix of problems, and a case that stands twice.
    pub fn read(paths: &[PathBuf]) -> Result<Records, Error> {
        let mut records = Records { cases: Vec::new(), cautions: Vec::new() };
        let mut seen = HashMap::new();
        for path in paths {
            let before = records.cases.len();
            for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
                let entry = entry.map_err(|error| Error::Refused(error.to_string()))?;
                if !entry.file_type().is_dir()
                    && (entry.depth() == 0 || entry.file_name() == RECORD_FILE)
                {
                    records.read_file(entry.path(), &mut seen)?;
                }
            }
            if records.cases.len() == before {
                return Err(Error::Refused(format!("{} holds no finished case", path.display())));
            }
        }
        records.cases.sort_by(|a, b| (a.case.len(), &a.case).cmp(&(b.case.len(), &b.case)));
        Ok(records)
    }

    fn read_file(
        &mut self,
        path: &Path,
        seen: &mut HashMap<(String, String), PathBuf>,
    ) -> Result<(), Error> {
        let bytes = fs::read(path).map_err(Error::io(path))?;
        let (mut found, mut planned) = (0, 0);
        let text = decode_unfinished(&bytes).map_err(Error::parse(path))?;
        let mut lines = Lines::new(&text).peekable();
        while let Some(line) = lines.next() {
            let refuse = |cause| Err(Error::parse(path)(line.error(cause)));
            let case = match parse_line(line.text) {
                Ok(case) => case,
                Err(error)
                    if error.is_eof() && lines.peek().is_none() && !bytes.ends_with(b"\n") =>
                {
                    self.cautions.push(format!(
                        "{}: line {} is cut short, and left out",
                        path.display(),
                        line.number
                    ));
                    break;
                }
                Err(error) => return refuse(format!("not a case record: {error}")),
            };
            if let Some(first) = self.cases.first().filter(|first| first.problem != case.problem) {
                return refuse(format!(
                    "a case of {} among cases of {}",
                    case.problem, first.problem
                ));
            }
            if let Some(other) =
                seen.insert((case.case.clone(), case.input_sha256.clone()), path.into())
            {
                return refuse(format!("case {} is also in {}", case.case, other.display()));
            }
            (found, planned) = (found + 1, case.planned);
            self.cases.push(case);
        }
        if found < planned {
            self.cautions
                .push(format!("{}: only {found} of {planned} cases finished", path.display()));
        } else if found == 0 {
            self.cautions.push(format!("{}: no case finished", path.display()));
        }
        Ok(())
    }
}

fn parse_line(line: &str) -> Result<CaseRecord, serde_json::Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    match serde_json::from_str::<Version>(line)?.format {
        FORMAT => serde_json::from_str(line),
        other => Err(serde::de::Error::custom(format!(
            "format {other} is unknown; a newer gridlab may read it"
        ))),
    }
}
