//! Finding, reading and writing the lines of record files.

use super::{CaseRecord, FOLDERS, FORMAT, Plan, RECORD_FILE};
use crate::InFile;
use crate::files::decode_unfinished;
use anyhow::{Result, bail};
use grid_core::ParseError;
use grid_core::text::Lines;
use serde::Deserialize;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Twice the longest first line: the plan of a million cases, in UTF-16.
const MAX_LINE_BYTES: usize = 64 << 20;

/// The record files at `path`: that file, or those in that folder at any depth. What cannot be entered
/// below it, such as a broken link, gets a warning.
pub(crate) fn record_paths(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    // A case may have any name, that of a record included.
    let holds_cases = |entry: &DirEntry| {
        let is_in_run = || entry.path().with_file_name(RECORD_FILE).is_file();
        entry.depth() > 0
            && FOLDERS.iter().any(|folder| entry.file_name() == *folder)
            && is_in_run()
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| !holds_cases(entry)) {
        match entry {
            Err(error) if error.depth() == 0 => bail!("{error}"),
            Err(error) => warnings.push(error.to_string()),
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.depth() > 0 && entry.file_name() != RECORD_FILE => {}
            Ok(entry) => paths.push(entry.into_path()),
        }
    }
    Ok(paths)
}

/// What is the same for all paths to one record.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

/// A case as a line of a record, with the plan if it is the first of its run.
pub(crate) fn line_of(case: &CaseRecord, plan: Option<&Plan>) -> String {
    let case = CaseRecord { plan: plan.cloned(), ..case.clone() };
    serde_json::to_string(&case).expect("a record is plain data") + "\n"
}

/// What one file holds.
#[derive(Default)]
pub(crate) struct RecordFile {
    pub path: PathBuf,
    pub cases: Vec<CaseRecord>,
    /// The line of each case.
    pub lines: Vec<usize>,
    /// Each plan, after the `cases_sha256` of its run.
    pub plans: Vec<(String, Plan)>,
    /// The last line, if its writer was killed in the middle of it.
    pub cut_line: Option<usize>,
}

impl RecordFile {
    pub fn read(path: &Path) -> Result<RecordFile> {
        let (file, mut bytes) = (File::open(path).in_file(path)?, Vec::new());
        // A large file that is no record is refused by its first block, and not read to its end.
        loop {
            let start = bytes.len();
            let length = (&file).take(MAX_LINE_BYTES as u64).read_to_end(&mut bytes);
            if length.in_file(path)? < MAX_LINE_BYTES {
                return RecordFile::parse(path, &bytes);
            } else if !bytes[start..].contains(&b'\n') {
                let line = 1 + bytes[..start].iter().filter(|&&byte| byte == b'\n').count();
                let cause = "not a case record: the line is far longer than any record's";
                return Err(ParseError::new(line, cause)).in_file(path);
            } else if start == 0 {
                RecordFile::parse(path, &bytes)?;
            }
        }
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<RecordFile> {
        let text = decode_unfinished(bytes).in_file(path)?;
        let mut file = RecordFile { path: path.into(), ..RecordFile::default() };
        let mut lines = Lines::new(&text).peekable();
        while let Some(line) = lines.next() {
            let is_unended = lines.peek().is_none() && !text.ends_with('\n');
            match parse_line(line.text) {
                Ok(mut case) => {
                    file.plans.extend(case.cases_sha256.clone().zip(case.plan.take()));
                    file.cases.push(case);
                    file.lines.push(line.number);
                }
                // A machine that fails in the middle of a write can leave zeros.
                Err(error)
                    if is_unended && !error.is_data() && line.text.starts_with(['{', '\0']) =>
                {
                    file.cut_line = Some(line.number)
                }
                Err(error) => {
                    return Err(line.error(format!("not a case record: {error}"))).in_file(path);
                }
            }
        }
        Ok(file)
    }

    /// The folder that holds the run's files, if it has any.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

fn parse_line(line: &str) -> Result<CaseRecord, serde_json::Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let case = serde_json::from_str::<CaseRecord>(line);
    // A later format may not parse as ours, and its number then says more than the parser does.
    let format = match &case {
        Ok(case) => case.format,
        Err(_) => serde_json::from_str::<Version>(line)?.format,
    };
    if (1..=FORMAT).contains(&format) {
        return case.map(upgrade);
    }
    Err(serde::de::Error::custom(format!(
        "format {format} is unknown; a newer gridlab may read it"
    )))
}

/// Gives the fields of an older format the meaning that they have today.
fn upgrade(mut case: CaseRecord) -> CaseRecord {
    // Format 2 also says "not optimal" of answers that nothing has checked.
    case.optimal.take_if(|is_proven| case.format == 2 && case.bound.is_none() && !*is_proven);
    case
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_is_cut_at_any_byte_keeps_its_whole_lines() {
        let bytes = include_bytes!("../../../../testdata/records/format-2.jsonl");
        let whole = RecordFile::parse(Path::new(""), bytes).unwrap().cases;
        for length in 0..bytes.len() {
            let cases = RecordFile::parse(Path::new(""), &bytes[..length]).unwrap().cases;
            let line_ends = bytes[..=length].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(cases, whole[..line_ends], "{length}");
        }
    }
}
