//! The best answer to each input across runs, gathered as a run of its own.

use crate::InFile;
use crate::files::{answer_limit, read_answer, read_bytes, sha256};
use crate::record::{FORMAT, Plan, case_files, certificate_file, name_order, now};
use crate::run::RunFolder;
use crate::stored::StoredCase;
use crate::writing::write_synced;
use crate::{CaseRecord, Records, Verdict, judge, meets_bound};
use anyhow::{Result, bail};
use grid_core::{ParseError, Score, Tools};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// So many digits of its hash are added to the name of an input, if another input has that name.
const NAME_DIGITS: usize = 8;

/// The case that stands for one input.
struct Winner<'a> {
    from: StoredCase<'a>,
    input_path: PathBuf,
    /// The certificate of its bound, which may be another run's.
    certificate_path: Option<PathBuf>,
    answer_limit: usize,
    record: CaseRecord,
}

impl Records {
    /// Scores every answer again, whatever its verdict was, and copies the best legal one for each input
    /// to `dir`, which must be new or empty. Of equal answers, one that was ok, proven and first wins.
    /// Returns a case for each input, and a warning for each file that is lost or disagrees with its record.
    pub fn gather_best<P: Tools>(&self, dir: &Path) -> Result<(Vec<CaseRecord>, Vec<String>)> {
        let (mut places, mut rivals) = (HashMap::new(), Vec::<Vec<StoredCase>>::new());
        for case in self.stored_cases() {
            let place = *places.entry(&case.record.input_sha256).or_insert(rivals.len());
            rivals.resize_with(places.len(), Vec::new);
            rivals[place].push(case);
        }
        let choose = |rivals: &Vec<_>| {
            let mut warnings = Vec::new();
            (winner::<P>(rivals, &mut warnings), warnings)
        };
        let (winners, warnings): (Vec<_>, Vec<_>) = rivals.par_iter().map(choose).unzip();
        let (mut winners, warnings) =
            (Vec::from_iter(winners.into_iter().flatten()), warnings.concat());
        if winners.is_empty() {
            bail!("no input can be read, such as: {}", warnings[0]);
        }

        give_own_names(&mut winners);
        let hashes = || winners.iter().map(|winner| winner.record.input_sha256.as_str());
        let (plan, cases_sha256) = (Plan::new(hashes()), sha256(String::from_iter(hashes())));
        let (mut folder, started) = (RunFolder::create(dir, plan, "")?, now());
        let (runs, mut cases) = (HashSet::<_>::from_iter(&self.folders).len(), Vec::new());
        for winner in &winners {
            let own_run = winner.from.folder.display().to_string();
            cases.push(CaseRecord {
                format: FORMAT,
                answer_sha256: Some(winner.copy_files(dir)?),
                planned: winners.len(),
                started: Some(started.clone()),
                note: Some(format!("the best of {runs} run{}", if runs == 1 { "" } else { "s" })),
                cases_sha256: Some(cases_sha256.clone()),
                shard: None,
                source: winner.record.source.clone().or(Some(own_run)),
                ..winner.record.clone()
            });
        }
        // Until the record is written the folder counts as unused, so a failure can be tried again.
        folder.replace(&cases)?;
        Ok((cases, warnings))
    }
}

/// The best of the `rivals` for one input, unless none of them has kept that input.
fn winner<'a, P: Tools>(
    rivals: &[StoredCase<'a>],
    warnings: &mut Vec<String>,
) -> Option<Winner<'a>> {
    let read_input = |case: &StoredCase| {
        let read = case.input::<P>().and_then(|input| Ok((input, case.files()?)));
        read.map_err(|error| warnings.push(error.to_string())).ok()
    };
    let (input, [input_path, ..]) = rivals.iter().find_map(read_input)?;
    let scored: Vec<(StoredCase, Score)> = rivals
        .iter()
        .filter_map(|&case| Some((case, rescore::<P>(case, &input, warnings)?)))
        .collect();
    let standing = |(case, score): &(StoredCase, Score)| {
        (score.value(), case.record.is_ok(), case.record.is_proven())
    };
    let best = scored
        .iter()
        .reduce(|best, other| if standing(other) > standing(best) { other } else { best });

    let from = best.map_or(rivals[0], |(case, _)| *case);
    let bounding = tightest_bound::<P>(from, rivals, &input);
    let certificate_path = bounding.certificate().ok();
    let record = CaseRecord {
        bound: bounding.record.bound,
        exact_bound: bounding.record.exact_bound,
        bound_by: bounding.record.bound_by.clone(),
        certificate_sha256: certificate_path
            .as_ref()
            .and(bounding.record.certificate_sha256.clone()),
        certified_bound: bounding.record.certified_bound,
        seed: from.record.seed.or(rivals.iter().find_map(|case| case.record.seed)),
        late_score: None,
        ..from.record.clone()
    };
    let is_checked = record.bound.is_some() || record.optimal.is_some();
    let record = match best {
        Some(&(_, score)) => {
            let answer = present_answer::<P>(from, &input).ok()?.ok()?;
            // A proof holds for the score that was recorded with it, unless that refutes the bound.
            let was_proven = from.record.is_proven() && from.record.score == score.points();
            let is_optimal = match record.stored_bound() {
                Some(bound) => meets_bound::<P>(&input, &answer, bound)
                    .is_ok_and(|is_met| is_met || was_proven),
                None => was_proven,
            };
            CaseRecord {
                verdict: Verdict::Ok,
                score: score.points(),
                detail: None,
                optimal: is_checked.then_some(is_optimal),
                failure_score: None,
                ..record
            }
        }
        None => CaseRecord {
            verdict: if record.is_ok() { Verdict::Illegal } else { record.verdict },
            score: 0,
            detail: Some("no run has a legal answer".into()),
            optimal: is_checked.then_some(false),
            failure_score: P::failure_score(&input),
            ..record
        },
    };
    let answer_limit = answer_limit::<P>(&input);
    Some(Winner { from, input_path, certificate_path, answer_limit, record })
}

/// The case whose bound the `winner` gets. Another run's bound counts only if the checker confirms it.
fn tightest_bound<'a, P: Tools>(
    winner: StoredCase<'a>,
    rivals: &[StoredCase<'a>],
    input: &P::Input,
) -> StoredCase<'a> {
    let is_confirmed = |case: &StoredCase| {
        let checked = case.checked_bound::<P>(input).ok().flatten();
        checked.is_some_and(|checked| {
            case.record.stored_bound() == Some(checked)
                && case.record.bound == Some(checked.points())
        })
    };
    let rank = |case: &StoredCase| {
        (case.record.bound.unwrap_or(i64::MAX), case.record.certificate_sha256.is_none())
    };
    let mut tighter =
        Vec::from_iter(rivals.iter().copied().filter(|case| rank(case) < rank(&winner)));
    tighter.sort_by_key(rank);
    tighter.into_iter().find(is_confirmed).unwrap_or(winner)
}

/// An answer that has been improved since its run counts as it is now.
fn present_answer<P: Tools>(
    case: StoredCase,
    input: &P::Input,
) -> Result<Result<String, ParseError>> {
    case.files().and_then(|[_, path, _]| read_answer::<P>(input, &path))
}

/// The score of a stored answer, if it is legal. Warns if that is not what an ok case recorded.
fn rescore<P: Tools>(
    case: StoredCase,
    input: &P::Input,
    warnings: &mut Vec<String>,
) -> Option<Score> {
    let answer = present_answer::<P>(case, input);
    let answer = answer.map_err(|error| warnings.push(error.to_string())).ok()?;
    let judged = answer.and_then(|answer| judge::<P>(input, &answer));
    let CaseRecord { case: name, score: recorded, .. } = case.record;
    let change = match &judged {
        _ if !case.record.is_ok() => None,
        Ok(score) => (score.points() != *recorded).then(|| format!("scores {}", score.points())),
        Err(fault) => Some(format!("is illegal: {fault}")),
    };
    let folder = case.folder.display();
    warnings.extend(change.map(|change| {
        format!("{folder}: the answer to {name} was recorded as {recorded}, but {change}")
    }));
    judged.ok()
}

/// Sorts the winners by name, after making the names distinct.
fn give_own_names(winners: &mut [Winner]) {
    let mut taken = HashSet::new();
    for Winner { record, input_path, .. } in winners.iter_mut() {
        // This name is known to be plain, and it is the same whichever run wins.
        record.case = input_path.file_name().unwrap_or_default().to_string_lossy().into();
        while !taken.insert(record.case.to_lowercase()) {
            record.case = format!("{}-{}", &record.input_sha256[..NAME_DIGITS], record.case);
        }
    }
    winners.sort_by(|a, b| name_order(&a.record.case).cmp(&name_order(&b.record.case)));
}

impl Winner<'_> {
    /// Returns the hash of the answer, which is empty if its file is lost.
    fn copy_files(&self, dir: &Path) -> Result<String> {
        let [input_path, answer_path, log_path] = case_files(dir, &self.record.case);
        fs::copy(&self.input_path, &input_path).in_file(&input_path)?;
        fs::write(&log_path, self.from.stderr()).in_file(&log_path)?;
        if let Some(own) = &self.certificate_path {
            let path = certificate_file(dir, &self.record.case);
            let created = path.parent().map_or(Ok(()), fs::create_dir_all);
            created.and_then(|()| fs::copy(own, &path)).in_file(&path)?;
        }
        let answer = self.from.files().and_then(|[_, own, _]| read_bytes(&own, self.answer_limit));
        let answer = answer.unwrap_or_default();
        write_synced(&answer_path, &answer).map(|()| sha256(answer))
    }
}
