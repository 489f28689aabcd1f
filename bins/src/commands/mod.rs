//! Each command's flags and what it does, and the few steps that commands share.

pub(crate) mod best;
pub(crate) mod bound;
pub(crate) mod bundle;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod list;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod score;
pub(crate) mod solve;
pub(crate) mod vis;

use crate::console::{Status, note};
use anyhow::{Context, Result};
use grid_core::{Problem, Score};
use grid_workbench::{CaseRecord, Fault, Records, differences};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// Reads an input, and prints any warning about it.
fn read_input<P: Problem>(path: &Path) -> Result<P::Input> {
    prompt_for("input", path);
    let input = grid_workbench::read_input::<P>(path)?;
    warn_about::<P>(&input);
    Ok(input)
}

fn warn_about<P: Problem>(input: &P::Input) {
    P::caution(input).iter().for_each(|caution| note(format!("note: {caution}")));
}

/// Reads an answer's text. Bytes that are not text are a fault of the answer.
fn read_answer<P: Problem>(input: &P::Input, path: &Path) -> Result<Result<String, Fault>> {
    prompt_for("answer", path);
    Ok(grid_workbench::read_answer::<P>(input, path)?)
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Says why nothing happens, if `path` is a terminal's standard input.
fn prompt_for(what: &str, path: &Path) {
    if is_stdin(path) && std::io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format!("Waiting for the {what}. Paste it, then press {keys} on a new line."));
    }
}

/// `label = N`, after the contest's decimal where it has one. Runners look for the last line.
fn score_lines(label: &str, score: Score) -> Vec<String> {
    let points = format!("{label} = {}", score.points());
    match score {
        Score::Decimal(value) => {
            vec![format!("Contest {}: {value:.6}", label.to_lowercase()), points]
        }
        _ => vec![points],
    }
}

fn report_illegal(answer: &Path, fault: &Fault) -> Status {
    note(format!("illegal answer: {}: {fault}", answer.display()));
    Status::Failed
}

/// Reads stored runs, and prints any warnings about them.
fn read_records(runs: &[PathBuf]) -> Result<Records> {
    let records = Records::read(runs)?;
    warn(&records.cautions);
    Ok(records)
}

fn warn(cautions: &[String]) {
    cautions.iter().for_each(|caution| note(format!("warning: {caution}")));
}

/// Says so if these cases were not all run by one solver under the same limits.
fn note_differences<'a>(cases: impl Iterator<Item = &'a CaseRecord> + Clone) {
    differences(cases).iter().for_each(|difference| note(format!("note: {difference}")));
}

fn write_page(path: &Path, page: &str) -> Result<()> {
    std::fs::write(path, page).with_context(|| path.display().to_string())?;
    note(format!("The page is {}", path.display()));
    Ok(())
}
