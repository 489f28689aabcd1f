//! Runs and lists as CSV.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};
use grid_workbench::{CaseCheck, ListedRun, Records, mean_figures, printable};
use serde_json::{Value, json, to_value};

/// The columns have the names of the JSON's fields.
const RUN_COLUMNS: &str = "run problem started planned cases ok mean relative bests mean_gap \
    proven_optimal mean_seconds slowest_seconds peak_memory_mib git_commit git_dirty solver_sha256 note \
    command mean_cpu_seconds inputs_sha256";
const CASE_COLUMNS: &str = "run problem case seed parameter verdict score failure_score bound gap optimal \
    seconds cpu_seconds peak_memory_mib time_limit detail warning note input_sha256";
const CHECK_COLUMNS: &str =
    "run case finding score certified_bound certified_gap bound optimal remark";

/// A spreadsheet takes text for a formula if it starts with one of these, or with its full-width form.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn runs(runs: &[ListedRun]) -> Result<String> {
    csv(RUN_COLUMNS.split(' '), runs.iter().map(to_value))
}

pub fn checks(checks: &[CaseCheck]) -> Result<String> {
    csv(CHECK_COLUMNS.split(' '), checks.iter().map(to_value))
}

pub fn cases(records: &Records) -> Result<String> {
    let rows = records.stored_cases().map(|case| {
        // Only our columns are kept, so that no other field passes for a figure that a case lacks.
        let mut fields = to_value(case.record)?;
        let ours = CASE_COLUMNS.split(' ').map(|column| (column, fields[column].take()));
        let mut row = Value::from_iter(ours);
        (row["run"], row["gap"]) = (json!(case.folder.to_string_lossy()), json!(case.record.gap()));
        for (name, value) in &case.record.figures {
            row[figure_column(name)] = json!(value);
        }
        Ok(row)
    });
    let figures =
        Vec::from_iter(mean_figures(&records.cases).keys().map(|name| figure_column(name)));
    csv(CASE_COLUMNS.split(' ').chain(figures.iter().map(String::as_str)), rows)
}

/// The heading for one of a solver's own figures, which is never that of one of our columns.
pub fn figure_column(name: &str) -> String {
    let is_ours = CASE_COLUMNS.split(' ').any(|column| column.eq_ignore_ascii_case(name));
    if is_ours { format!("solver.{name}") } else { name.into() }
}

fn csv<'a>(
    columns: impl Iterator<Item = &'a str> + Clone,
    rows: impl Iterator<Item = serde_json::Result<Value>>,
) -> Result<String> {
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    writer.write_record(columns.clone().map(without_formulas))?;
    for row in rows {
        let row = row?;
        writer.write_record(columns.clone().map(|column| field(&row[column])))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => without_formulas(text),
        figure => figure.to_string(),
    }
}

/// Where the separator is a semicolon, our quotes stand in mid-field and protect nothing, so the text after
/// any semicolon may start a cell. Tabs and line breaks are escaped.
fn without_formulas(text: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let mark = if start.starts_with(FORMULA_STARTS) { "'" } else { "" };
        format!("{mark}{}", printable(cell))
    };
    Vec::from_iter(text.split(';').map(guard)).join(";")
}
