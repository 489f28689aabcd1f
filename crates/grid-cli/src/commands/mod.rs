//! Each command's flags and what it does, and the few steps that commands share.

pub mod best;
pub mod bound;
pub mod bundle;
pub mod compare;
pub mod explain;
pub mod generate;
pub mod list;
pub mod report;
pub mod run;
pub mod score;
pub mod solve;
pub mod verify;
pub mod vis;

use crate::console::{Status, note};
use anyhow::Result;
use grid_core::{ParseError, Problem, Score, Tools};
use grid_workbench::{Mix, Records, check_writable, gap, meets_bound, write_whole};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use std::{fmt, io::IsTerminal};

/// Reads an input, and prints any warning about it.
fn read_input<P: Problem>(path: &Path) -> Result<P::Input> {
    prompt_for("input", path);
    let (input, _) = grid_workbench::read_input::<P>(path)?;
    warn_about::<P>(&input);
    Ok(input)
}

fn warn_about<P: Problem>(input: &P::Input) {
    note_all(P::warning(input).as_slice());
}

/// Reads an answer's text. Bytes that are not text are a fault of the answer.
fn read_answer<P: Problem>(input: &P::Input, path: &Path) -> Result<Result<String, ParseError>> {
    prompt_for("answer", path);
    grid_workbench::read_answer::<P>(input, path)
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
    let Score::Decimal(value) = score else { return vec![points] };
    vec![format!("Contest {}: {value:.6}", label.to_lowercase()), points]
}

/// An answer beside a bound.
#[derive(Clone, Copy)]
struct Standing {
    gap: i64,
    is_proven: bool,
}

impl Standing {
    /// `answer` must be legal, and have this `score`.
    fn new<P: Tools>(
        input: &P::Input,
        answer: &str,
        score: Score,
        bound: Score,
    ) -> Result<Standing> {
        let is_proven = meets_bound::<P>(input, answer, bound)?;
        Ok(Standing { gap: gap(score.points(), bound.points(), is_proven)?, is_proven })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_proven {
            true => write!(f, "Proven optimal"),
            false => write!(f, "At most {} points below the optimum", self.gap),
        }
    }
}

/// A score or bound as fields of JSON.
fn score_fields(name: &str, score: Score) -> Map<String, Value> {
    Map::from_iter([
        (name.into(), json!(score.points())),
        (format!("contest_{name}"), json!(score.value())),
    ])
}

/// What `score --json` prints of an answer.
fn judgement_fields(judged: &Result<Score, ParseError>) -> Map<String, Value> {
    let mut fields = score_fields("score", *judged.as_ref().unwrap_or(&Score::Points(0)));
    let fault =
        judged.as_ref().err().map(|fault| json!({ "line": fault.line, "cause": fault.cause }));
    fields.insert("fault".into(), json!(fault));
    fields
}

fn report_illegal(answer: &Path, fault: &ParseError) -> Status {
    note(format!("illegal answer: {}: {fault}", answer.display()));
    Status::Failed
}

/// Reads stored runs, and prints any warnings about them.
pub fn read_records(runs: &[PathBuf], mix: Mix) -> Result<Records> {
    let records = Records::read(runs, mix)?;
    warn(&records.warnings);
    Ok(records)
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
}

fn note_all(notes: &[String]) {
    notes.iter().for_each(|text| note(format!("note: {text}")));
}

fn write_page(path: &Path, records: &[PathBuf], page: &str) -> Result<()> {
    check_writable(path, &Vec::from_iter(records.iter().map(PathBuf::as_path)))?;
    write_whole(path, page)?;
    note(format!("The page is {}", path.display()));
    Ok(())
}
