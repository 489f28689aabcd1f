//! Any number of records, read as one run.

use super::{CaseRecord, RecordFile, differences, missing_cases};
use super::{name_order, real_path, record_paths};
use crate::InFile;
use anyhow::{Result, ensure};
use grid_core::ParseError;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

/// What records may hold, if they are read together. Each allows more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Mix {
    /// Different cases of one problem.
    Cases,
    /// Also the same case several times.
    Runs,
    /// Also several problems.
    Problems,
}

/// The cases of one or more runs.
#[derive(Clone, Debug)]
pub struct Records {
    /// At least one, in order of problem and name.
    pub cases: Vec<CaseRecord>,
    /// For each case, the folder of its record, where its run keeps `in`, `out` and `err`.
    pub folders: Vec<PathBuf>,
    /// Warnings about runs that did not finish, and about bounds that are refuted.
    pub warnings: Vec<String>,
}

impl Records {
    /// The name of the first case's problem.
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
        let names = self.folders.iter().map(|folder| folder.display().to_string());
        if are_several { names.collect() } else { Vec::new() }
    }

    /// Reads at least one path, each a record file or a folder with records at any depth.
    pub fn read(paths: &[PathBuf], mix: Mix) -> Result<Records> {
        let (mut files, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for path in paths {
            let found = record_paths(path, &mut warnings)?;
            let own: Vec<_> =
                found.iter().map(|path| RecordFile::read(path)).collect::<Result<_>>()?;
            let has_cases = own.iter().any(|file| !file.cases.is_empty());
            ensure!(has_cases, "{} holds no finished case", path.display());
            files.extend(own.into_iter().filter(|file| seen.insert(real_path(&file.path))));
        }
        if mix < Mix::Problems {
            RecordFile::check_one_problem(&files)?;
        }
        if mix < Mix::Runs {
            RecordFile::check_disjoint(&files)?;
        }
        warnings.extend(files.iter().filter_map(RecordFile::warning));
        warnings.extend(missing_cases(&files).1);
        warnings.extend(files.iter().flat_map(RecordFile::refutations));

        let mut cases = Vec::new();
        for file in files {
            let folder = file.folder().to_owned();
            cases.extend(file.cases.into_iter().map(|case| (case, folder.clone())));
        }
        cases.sort_by(|(a, _), (b, _)| {
            (&a.problem, name_order(&a.case)).cmp(&(&b.problem, name_order(&b.case)))
        });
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
