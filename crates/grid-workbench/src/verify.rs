//! Checking a case's record against its files, without trusting any figure in it.

use crate::{Records, StoredCase, gap, judge, meets_bound};
use anyhow::{Result, bail, ensure};
use grid_core::{Score, Tools};
use rayon::prelude::*;
use serde::Serialize;
use std::path::Path;

/// How the check of a case went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// The files bear the record out.
    Ok,
    /// A file that the check needs is lost.
    Unchecked,
    /// The files contradict the record.
    #[default]
    Wrong,
}

/// What a bound or a proof rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    /// The checker has confirmed it.
    Certified,
    /// It is only the word of the program that found it.
    Claimed,
}

/// What a case's files show. The check ends at its first fault.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CaseCheck {
    /// The folder of the run.
    pub run: String,
    /// The input's file name.
    pub case: String,
    /// How the check went.
    pub finding: Finding,
    /// What the answer scores, if the case is ok.
    pub score: Option<i64>,
    /// The bound that the checker finds.
    pub certified_bound: Option<i64>,
    /// The gap to that bound.
    pub certified_gap: Option<i64>,
    /// What the recorded bound rests on, if there is one.
    pub bound: Option<Support>,
    /// What shows the answer to be optimal, if anything does.
    pub optimal: Option<Support>,
    /// The fault, or else what could not be checked.
    pub remark: Option<String>,
}

impl Records {
    /// For each case, compares the hashes, scores the answer again, and checks the bound's certificate.
    pub fn check<P: Tools>(&self, on_checked: impl Fn() + Sync) -> Vec<CaseCheck> {
        let cases = Vec::from_iter(self.stored_cases());
        cases.into_par_iter().map(CaseCheck::new::<P>).inspect(|_| on_checked()).collect()
    }
}

impl CaseCheck {
    /// Checks one case.
    pub fn new<P: Tools>(case: StoredCase) -> CaseCheck {
        let (run, name) = (case.folder.display().to_string(), case.record.case.clone());
        let mut check = CaseCheck { run, case: name, ..CaseCheck::default() };
        match check.fill_in::<P>(case) {
            Ok(()) => check.finding = Finding::Ok,
            Err(fault) => check.remark = Some(fault.to_string()),
        }
        check
    }

    fn fill_in<P: Tools>(&mut self, case: StoredCase) -> Result<()> {
        let (record, [input_path, answer_path, _]) = (case.record, case.files()?);
        self.require_file(&input_path)?;
        self.require_file(&answer_path)?;
        let input = case.input::<P>()?;
        let answer = case.answer::<P>(&input)?;
        let judged =
            answer.as_ref().map_err(Clone::clone).and_then(|text| judge::<P>(&input, text));
        match (record.legal_score(), judged.map(Score::points)) {
            (Some(_), Err(fault)) => bail!("the answer is illegal: {fault}"),
            (Some(recorded), Ok(score)) if score != recorded => {
                bail!("the record has the score {recorded}, but the answer scores {score}")
            }
            _ => self.score = record.is_ok().then_some(record.score),
        }
        // Format 1 counts every failure as 0.
        let failure_score = P::failure_score(&input).filter(|_| record.format > 1);
        let (counted, due) = (record.counted_score(), self.score.or(failure_score).unwrap_or(0));
        ensure!(counted == due, "the record counts the case as {counted}, but it counts as {due}");

        let answer = answer.unwrap_or_default();
        if let Some(bound) = record.stored_bound() {
            record.refutation().map_or(Ok(()), Err)?;
            meets_bound::<P>(&input, &answer, bound)?;
        }
        if record.certificate_sha256.is_some() {
            self.require_file(&case.certificate_file()?)?;
        }
        let mut is_met = false;
        if let Some(checked) = case.checked_bound::<P>(&input)? {
            self.accept_bound(case, checked.points())?;
            is_met = meets_bound::<P>(&input, &answer, checked)? && record.is_ok();
            self.certified_gap =
                self.score.map(|score| gap(score, checked.points(), is_met)).transpose()?;
        }
        self.bound = record.bound.map(|bound| self.support_of(bound));
        self.optimal =
            is_met.then_some(Support::Certified).or(record.is_proven().then_some(Support::Claimed));
        if !record.is_ok() {
            self.remark = Some(format!("recorded as {}", record.verdict));
        }
        Ok(())
    }

    fn require_file(&mut self, path: &Path) -> Result<()> {
        if !path.exists() {
            self.finding = Finding::Unchecked;
            bail!("{} is missing", path.display());
        }
        Ok(())
    }

    /// A certificate states its bound, so the record must have the same. Without one, the checker's formula
    /// may be tighter than the one that an earlier release had.
    fn accept_bound(&mut self, case: StoredCase, checked: i64) -> Result<()> {
        let recorded = case.record.certified_bound.or(case.record.bound).unwrap_or(checked);
        let may_be_looser = case.record.certificate_sha256.is_none();
        ensure!(
            recorded == checked || recorded > checked && may_be_looser,
            "the record has the bound {recorded}, but the checker finds {checked}"
        );
        self.certified_bound = Some(checked);
        Ok(())
    }

    fn support_of(&mut self, bound: i64) -> Support {
        let cause = match self.certified_bound {
            Some(checked) if checked <= bound => return Support::Certified,
            Some(_) => "is tighter than the checker can confirm",
            None => "has no certificate",
        };
        self.remark = Some(format!("the recorded bound {bound} {cause}"));
        Support::Claimed
    }
}
