//! All the runs in some folders, each in a few figures, measured against the best among them.

use crate::record::{RecordFile, TERMS, missing_cases, real_path, record_paths};
use crate::summary::{mean, proven_optimal};
use crate::{CaseRecord, command_line, files::sha256};
use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// One run among others.
#[derive(Clone, Debug, Serialize)]
pub struct ListedRun {
    /// Its folder.
    pub run: String,
    /// The problem's name.
    pub problem: String,
    /// The solver's command as a shell would take it, if all its cases have the same.
    pub command: Option<String>,
    /// The user's latest note.
    pub note: Option<String>,
    /// When its first case began.
    pub started: Option<String>,
    /// The commit at its start.
    pub git_commit: Option<String>,
    /// Whether a tracked file differed from that commit.
    pub git_dirty: Option<bool>,
    /// The hash of the solver's files, if all its cases have the same.
    pub solver_sha256: Option<String>,
    /// A hash of the inputs of its finished cases. Only runs with the same have comparable means.
    pub inputs_sha256: String,
    /// How many cases it set out to do.
    pub planned: usize,
    /// How many of those finished.
    pub cases: usize,
    /// How many of those are ok.
    pub ok: usize,
    /// The mean score.
    pub mean: f64,
    /// The mean of each score as a share of the best that any listed run has on the same input.
    pub relative: f64,
    /// The cases in which it has that best score, alone or with others.
    pub bests: usize,
    /// The mean of bound less score, if every case has a bound.
    pub mean_gap: Option<f64>,
    /// How many answers are proven optimal, if any was checked for that.
    pub proven_optimal: Option<usize>,
    /// The mean wall-clock time of a case, unless an answer already existed.
    pub mean_seconds: Option<f64>,
    /// The longest such time.
    pub slowest_seconds: Option<f64>,
    /// The mean processor time of a case.
    pub mean_cpu_seconds: Option<f64>,
    /// The most memory of a case.
    pub peak_memory_mib: Option<f64>,
}

/// By problem and input, the best score of an ok case.
type Bests<'a> = HashMap<(&'a str, &'a str), i64>;

/// The runs in each of `dirs`, in order of path, and a warning for each record that is unreadable or has
/// no case. A run that several of them hold is listed once.
pub fn list_runs(dirs: &[PathBuf]) -> Result<(Vec<ListedRun>, Vec<String>)> {
    let (mut runs, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for dir in dirs {
        let mut paths = record_paths(dir, &mut warnings)?;
        paths.retain(|path| seen.insert(real_path(path)));
        runs.extend(read_runs(dir, &paths, &mut warnings));
    }
    let mut bests = Bests::new();
    let cases = runs.iter().flat_map(|(_, files)| files).flat_map(|file| &file.cases);
    for case in cases.filter(|case| case.is_ok()) {
        let best = bests.entry((&case.problem, &case.input_sha256)).or_insert(case.score);
        *best = case.score.max(*best);
    }
    let runs = runs.par_iter().map(|(path, files)| ListedRun::new(path, files, &bests)).collect();
    Ok((runs, warnings))
}

/// Reads the records at `paths`, and groups them by run. Below the top of `dir`, folders that lie side by
/// side are one run if they have the same solver, limits and note, and no case in common.
fn read_runs(
    dir: &Path,
    paths: &[PathBuf],
    warnings: &mut Vec<String>,
) -> BTreeMap<PathBuf, Vec<RecordFile>> {
    let read = |path: &PathBuf| {
        let file = RecordFile::read(path)?;
        RecordFile::check_one_problem(std::slice::from_ref(&file)).map(|()| file)
    };
    let files: Vec<_> = paths.par_iter().map(read).collect();
    let mut by_parent = BTreeMap::<PathBuf, Vec<_>>::new();
    for file in files {
        match file {
            Err(error) => warnings.push(error.to_string()),
            Ok(file) if file.cases.is_empty() => warnings.extend(file.warning()),
            Ok(file) => {
                warnings.extend(file.refutations());
                let parent = file.folder().parent().unwrap_or(dir).to_owned();
                by_parent.entry(parent).or_default().push(file);
            }
        }
    }
    let mut runs = BTreeMap::new();
    for (parent, files) in by_parent {
        if parent.starts_with(dir)
            && parent != dir
            && are_parts_of_one_run(&files)
            && !runs.contains_key(&parent)
        {
            runs.insert(parent, files);
        } else {
            // A record that is named itself may lie beside others.
            let name =
                |file: &RecordFile| if file.path == dir { dir } else { file.folder() }.to_owned();
            runs.extend(files.into_iter().map(|file| (name(&file), vec![file])));
        }
    }
    runs
}

fn are_parts_of_one_run(files: &[RecordFile]) -> bool {
    let first = &files[0].cases[0];
    let is_alike = |case: &CaseRecord| {
        (&case.problem, &case.note, &case.source) == (&first.problem, &first.note, &first.source)
            && TERMS.iter().all(|term| (term.value)(case) == (term.value)(first))
    };
    (files.len() > 1 || first.shard.is_some())
        && files.iter().all(|file| is_alike(&file.cases[0]))
        && RecordFile::check_disjoint(files).is_ok()
}

impl ListedRun {
    fn new(path: &Path, files: &[RecordFile], bests: &Bests) -> ListedRun {
        let cases: Vec<&CaseRecord> = files.iter().flat_map(|file| &file.cases).collect();
        let first = cases[0];
        let best_for =
            |case: &CaseRecord| case.is_ok().then(|| bests[&(&*case.problem, &*case.input_sha256)]);
        let share = |case| best_for(case).map_or(0.0, |best| share_of_best(case.score, best));
        let shares = Vec::from_iter(cases.iter().copied().map(share));
        let mean_of = |figure: fn(&CaseRecord) -> Option<f64>| {
            let sum: Option<f64> = cases.iter().map(|case| figure(case)).sum();
            sum.map(|sum| sum / cases.len() as f64)
        };
        let is_one_solver = cases.iter().all(|case| case.solver_sha256 == first.solver_sha256);
        let is_one_command =
            first.was_run() && cases.iter().all(|case| case.command == first.command);
        let mut inputs = Vec::from_iter(cases.iter().map(|case| case.input_sha256.as_str()));
        inputs.sort_unstable();
        ListedRun {
            run: path.display().to_string(),
            problem: first.problem.clone(),
            command: is_one_command.then(|| command_line(&first.command)),
            note: cases.iter().rev().find_map(|case| case.note.clone()),
            started: cases.iter().filter_map(|case| case.started.as_ref()).min().cloned(),
            git_commit: first.git_commit.clone(),
            git_dirty: first.git_dirty,
            solver_sha256: if is_one_solver { first.solver_sha256.clone() } else { None },
            inputs_sha256: sha256(inputs.concat()),
            planned: cases.len() + missing_cases(files).0,
            cases: cases.len(),
            ok: cases.iter().filter(|case| case.is_ok()).count(),
            mean: mean(cases.iter().map(|case| case.counted_score() as f64)),
            relative: mean(shares.iter().copied()),
            bests: shares.iter().filter(|&&share| share == 1.0).count(),
            mean_gap: mean_of(|case| Some(case.gap()? as f64)),
            proven_optimal: proven_optimal(cases.iter().copied()),
            mean_seconds: mean_of(|case| case.seconds),
            slowest_seconds: cases.iter().filter_map(|case| case.seconds).reduce(f64::max),
            mean_cpu_seconds: mean_of(|case| case.cpu_seconds),
            peak_memory_mib: cases.iter().filter_map(|case| case.peak_memory_mib).reduce(f64::max),
        }
    }
}

/// From 0 to 1, and higher for a higher score, also where scores are below 0.
fn share_of_best(score: i64, best: i64) -> f64 {
    match best {
        _ if score == best => 1.0,
        ..0 => best as f64 / score as f64,
        _ => score.max(0) as f64 / best.max(1) as f64,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_worse_score_never_has_a_larger_share() {
        let shares = [(3, 4), (-3, 4), (-3, 0), (0, 0), (-4, -3), (-3, -3)]
            .map(|(score, best)| super::share_of_best(score, best));
        assert_eq!(shares, [0.75, 0.0, 0.0, 1.0, 0.75, 1.0]);
    }
}
