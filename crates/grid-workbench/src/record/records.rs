//! Any number of records, read as one run.

use super::{CaseRecord, RecordFile, differences, missing_cases, name_order, record_paths};
use crate::InFile;
use anyhow::{Result, ensure};
use grid_core::ParseError;
use std::collections::HashMap;
use std::path::PathBuf;

/// The cases of one or more runs of one problem.
#[derive(Clone, Debug)]
pub struct Records {
    /// At least one, in order of name.
    pub cases: Vec<CaseRecord>,
    /// For each case, the folder of its record, where its run keeps `in`, `out` and `err`.
    pub folders: Vec<PathBuf>,
    /// Warnings about runs that did not finish, and about bounds that are refuted.
    pub warnings: Vec<String>,
}

impl Records {
    /// The problem's name.
    pub fn problem(&self) -> &str {
        &self.cases[0].problem
    }

    /// The folder of each case as text, or nothing if the cases are parts of one run: no name appears
    /// twice among them, and they have the same solver, limits and note.
    pub fn run_names(&self) -> Vec<String> {
        let is_mixed =
            |pair: &[CaseRecord]| pair[0].case == pair[1].case || pair[0].note != pair[1].note;
        let are_several = self.folders.iter().any(|folder| *folder != self.folders[0])
            && (self.cases.windows(2).any(is_mixed) || !differences(&self.cases).is_empty());
        self.folders
            .iter()
            .filter(|_| are_several)
            .map(|folder| folder.display().to_string())
            .collect()
    }

    /// Reads at least one path, each a record file or a folder with records at any depth. Refuses a mix of
    /// problems, and unless the runs `may_overlap`, a case that appears twice.
    pub fn read(paths: &[PathBuf], may_overlap: bool) -> Result<Records> {
        let mut files = Vec::new();
        for path in paths {
            let own: Vec<_> = record_paths(path)?
                .iter()
                .map(|path| RecordFile::read(path))
                .collect::<Result<_>>()?;
            let has_cases = own.iter().any(|file| !file.cases.is_empty());
            ensure!(has_cases, "{} holds no finished case", path.display());
            files.extend(own);
        }
        RecordFile::check_one_problem(&files)?;
        if !may_overlap {
            RecordFile::check_disjoint(&files)?;
        }
        let mut warnings: Vec<String> = files.iter().filter_map(RecordFile::warning).collect();
        warnings.extend(missing_cases(&files).1);
        warnings.extend(files.iter().flat_map(RecordFile::refutations));

        let mut cases = Vec::new();
        for file in files {
            let folder = file.folder().to_owned();
            cases.extend(file.cases.into_iter().map(|case| (case, folder.clone())));
        }
        cases.sort_by(|(a, _), (b, _)| name_order(&a.case).cmp(&name_order(&b.case)));
        let (cases, folders) = cases.into_iter().unzip();
        Ok(Records { cases, folders, warnings })
    }
}

impl RecordFile {
    pub fn check_one_problem(files: &[RecordFile]) -> Result<()> {
        let mut first = None;
        RecordFile::check_each(files, |case, _| {
            let expected = *first.get_or_insert(&case.problem);
            (*expected != case.problem)
                .then(|| format!("a case of {} among cases of {expected}", case.problem))
        })
    }

    pub fn check_disjoint(files: &[RecordFile]) -> Result<()> {
        let mut seen = HashMap::new();
        RecordFile::check_each(files, |case, file| {
            let other = seen.insert((&case.case, &case.input_sha256), &file.path)?;
            Some(format!("case {} is also in {}", case.case, other.display()))
        })
    }

    /// Refuses the first case in which `fault` finds one, with its file and line.
    fn check_each<'a>(
        files: &'a [RecordFile],
        mut fault: impl FnMut(&'a CaseRecord, &'a RecordFile) -> Option<String>,
    ) -> Result<()> {
        for file in files {
            for (case, &line) in file.cases.iter().zip(&file.lines) {
                if let Some(cause) = fault(case, file) {
                    return Err(ParseError::new(line, cause)).in_file(&file.path);
                }
            }
        }
        Ok(())
    }

    pub fn refutations(&self) -> impl Iterator<Item = String> {
        self.cases.iter().filter_map(|case| {
            Some(format!("{}: {}: {}", self.path.display(), case.case, case.refutation()?))
        })
    }

    pub fn warning(&self) -> Option<String> {
        let path = self.path.display();
        match self.cut_line {
            Some(line) => Some(format!("{path}: line {line} is cut short, and left out")),
            None => self.cases.is_empty().then(|| format!("{path}: no case finished")),
        }
    }
}
