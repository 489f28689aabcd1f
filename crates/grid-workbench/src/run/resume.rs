//! Going on with the cases that a folder already holds.

use super::case::CaseRunner;
use super::folder::RunFolder;
use crate::record::{TERMS, Term};
use crate::{CaseRecord, Cases};
use anyhow::{Result, bail};
use grid_core::Tools;
use rayon::prelude::*;
use std::collections::HashMap;

/// The finished cases that still have their answers, and the names of the others, which leave the record.
/// If the cases were run on other terms than `runner` has, this refuses and changes nothing.
pub(super) fn take_over<P: Tools>(
    folder: &mut RunFolder,
    runner: &mut CaseRunner,
    cases: &Cases,
) -> Result<(Vec<CaseRecord>, Vec<String>)> {
    let earlier = folder.cases()?;
    if let Some(cause) = earlier.iter().find_map(|case| obstacle(case, &runner.template)) {
        bail!("cannot resume {}: {cause}", runner.dir.display());
    }
    if runner.template.note.is_none() {
        runner.template.note = earlier.last().and_then(|case| case.note.clone());
    }

    let planned: HashMap<_, _> = cases.all.iter().map(|case| (&case.file_name, case)).collect();
    let has_answer = |record: &CaseRecord| {
        planned.get(&record.case).map_or(Ok(false), |case| runner.has_answer::<P>(case, record))
    };
    let have_answers: Vec<bool> = earlier.par_iter().map(has_answer).collect::<Result<_>>()?;
    let (mut kept, mut lost) = (Vec::new(), Vec::new());
    for (case, has_answer) in earlier.into_iter().zip(have_answers) {
        if has_answer { kept.push(case) } else { lost.push(case.case) }
    }
    // This also removes a line that was cut short.
    folder.replace(&kept)?;
    Ok((kept, lost))
}

/// Why a finished case was not run on the terms of `template`, if it was not.
fn obstacle(case: &CaseRecord, template: &CaseRecord) -> Option<String> {
    if case.problem != template.problem {
        return Some(format!("it is a run of {}", case.problem));
    } else if case.source.is_some() {
        return Some("it holds answers from elsewhere".into());
    } else if case.solver_sha256.is_none() {
        let advice = "run the rest in another folder, and report both";
        return Some(format!("its record is too old to identify the solver; {advice}"));
    } else if case.cases_sha256 != template.cases_sha256 {
        return Some("it has a different set of cases".into());
    }
    // The same program may lie at another path on another machine.
    let mut case = case.clone();
    let has_same_files = case.solver_sha256 == template.solver_sha256;
    if has_same_files && !case.command.is_empty() {
        case.command[0].clone_from(&template.command[0]);
    }
    let difference = |term: &Term| {
        let (old, new) = ((term.value)(&case)?, (term.value)(template)?);
        (old != new).then(|| format!("the {} was {old}, and is now {new}", term.name))
    };
    let differences: Vec<String> = TERMS.iter().filter_map(difference).collect();
    let hint = if has_same_files { "" } else { "; name any file that it writes with --writes" };
    (!differences.is_empty())
        .then(|| format!("the solver or a limit is different: {}{hint}", differences.join("; ")))
}
