//! Runs and lists as CSV.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use grid_workbench::{CaseCheck, ListedRun, StoredCase, printable};
use serde_json::{Value, json, to_value};

/// The columns have the names of the JSON's fields.
const RUN_COLUMNS: &str = "run problem started planned cases ok mean relative bests mean_gap \
    proven_optimal mean_seconds slowest_seconds peak_memory_mib git_commit git_dirty solver_sha256 note";
const CASE_COLUMNS: &str = "run problem case seed parameter verdict score failure_score bound gap optimal \
    seconds cpu_seconds peak_memory_mib time_limit detail warning note input_sha256";
const CHECK_COLUMNS: &str =
    "run case finding score certified_bound certified_gap bound optimal remark";

/// A spreadsheet takes text for a formula if it starts with one of these, or with its full-width form.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn runs(runs: &[ListedRun]) -> Result<String> {
    csv(RUN_COLUMNS, runs.iter().map(to_value))
}

pub fn checks(checks: &[CaseCheck]) -> Result<String> {
    csv(CHECK_COLUMNS, checks.iter().map(to_value))
}

pub fn cases<'a>(cases: impl Iterator<Item = StoredCase<'a>>) -> Result<String> {
    let row = |StoredCase { record, folder }| {
        let mut row = to_value(record)?;
        (row["run"], row["gap"]) = (json!(folder.to_string_lossy()), json!(record.gap()));
        Ok(row)
    };
    csv(CASE_COLUMNS, cases.map(row))
}

fn csv(columns: &str, rows: impl Iterator<Item = serde_json::Result<Value>>) -> Result<String> {
    // Where the separator is a semicolon, a spreadsheet would split unquoted text at one.
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(columns.split(' '))?;
    for row in rows {
        let row = row?;
        writer.write_record(columns.split(' ').map(|column| field(&row[column])))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.trim_start().starts_with(FORMULA_STARTS) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text),
        figure => figure.to_string(),
    }
}
