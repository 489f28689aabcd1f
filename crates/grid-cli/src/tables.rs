//! Runs, lists and comparisons as text for people.

use crate::spreadsheet::figure_column;
use comfy_table::{CellAlignment, ColumnConstraint, Table, presets::NOTHING};
use grid_workbench::{
    Band, CaseCheck, CaseRecord, Comparison, Finding, ListedRun, Summary, Support, Verdict,
    printable,
};
use std::ops::Range;

/// The columns of a solver's own figures take at most this many characters together.
const FIGURES_WIDTH: usize = 60;
const COLUMN_GAP: u16 = 2;

/// Rows under a header, without borders. The columns in `figures` are aligned to the right, and
/// empty columns are left out.
fn table(
    header: &[&str],
    figures: Range<usize>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(header.iter().map(|name| printable(name)));
    let mut is_used = vec![false; header.len()];
    for row in rows {
        is_used.iter_mut().zip(&row).for_each(|(is_used, text)| *is_used |= !text.is_empty());
        table.add_row(row.iter().map(|text| printable(text)));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, COLUMN_GAP));
        if !is_used[column.index] {
            column.set_constraint(ColumnConstraint::Hidden);
        } else if figures.contains(&column.index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

/// `runs` has the run of each case, or is empty.
pub fn run(cases: &[CaseRecord], runs: &[String], summary: &Summary, parameter: &str) -> String {
    let shown = figures_that_fit(cases, summary);
    let row = |(place, case): (usize, &CaseRecord)| {
        let mut row = vec![
            runs.get(place).cloned().unwrap_or_default(),
            case.case.clone(),
            case.verdict.to_string(),
            case.score.to_string(),
            figure(case.seconds, 3),
            cell(case.gap()),
        ];
        row.extend(shown.iter().map(|name| cell(case.figures.get(*name))));
        row.push(remarks(case));
        row
    };
    let headings = Vec::from_iter(shown.iter().map(|name| figure_column(name)));
    let mut header = vec!["run", "case", "verdict", "score", "seconds", "gap"];
    header.extend(headings.iter().map(String::as_str).chain([""]));
    table(&header, 3..header.len() - 1, cases.iter().enumerate().map(row))
        + "\n"
        + &text(&summary_lines(cases, summary, parameter))
}

/// The names of the solver's own figures that the table has room for.
fn figures_that_fit<'a>(cases: &[CaseRecord], summary: &'a Summary) -> Vec<&'a String> {
    let mut width = 0;
    let fits = |name: &&String| {
        let lengths = cases.iter().map(|case| cell(case.figures.get(*name)).len());
        width += lengths.fold(figure_column(name).len(), usize::max) + usize::from(COLUMN_GAP);
        width <= FIGURES_WIDTH
    };
    summary.mean_figures.keys().take_while(fits).collect()
}

/// A line that would say nothing is left out.
fn summary_lines(cases: &[CaseRecord], summary: &Summary, parameter: &str) -> Vec<String> {
    let zeroed = if summary.is_total_zeroed { " (one failed case zeroes it)" } else { "" };
    let bound = |(total, mean)| format!("Bound:    {total} in total, {mean:.1} on average");
    let out_of = match cases.iter().filter(|case| case.optimal.is_none()).count() {
        0 => format!("{} proven", cases.len()),
        count => format!("{} proven, and {count} not checked", cases.len() - count),
    };
    let slowest = list(&summary.slowest, |case| Some(format!("{:.3} s", case.seconds?)));
    let worst = list(&summary.worst, |case| match (case.verdict, case.gap()) {
        _ if cases.len() == 1 || case.is_proven() => None,
        (Verdict::Ok, Some(gap)) => (gap > 0).then(|| format!("gap {gap}")),
        _ => Some(case.score_or_verdict()),
    });
    let lines = [
        Some(format!("Cases:    {} ok, {} failed", summary.cases - summary.failed, summary.failed)),
        Some(format!("Total:    {}{zeroed}", summary.total)),
        Some(format!("Mean:     {:.1}", summary.mean)),
        summary.total_bound.zip(summary.mean_bound).map(bound),
        summary.mean_gap.map(|gap| format!("Mean gap: {gap:.1}")),
        summary.std_dev.map(|std_dev| format!("Std dev:  {std_dev:.1}")),
        summary.proven_optimal.map(|proven| format!("Optimal:  {proven} of {out_of}")),
        slowest.map(|cases| format!("Slowest:  {cases}")),
        summary.most_cpu_seconds.map(|seconds| format!("CPU:      {seconds:.3} s at most")),
        summary.peak_memory_mib.map(|mib| format!("Memory:   {mib:.1} MiB at most")),
        worst.map(|cases| format!("Worst:    {cases}")),
    ];
    let figure = if summary.mean_gap.is_some() { "gap" } else { "score" };
    // A figure may be of any magnitude. An `f32` prints about seven digits of it.
    let means = (summary.mean_figures.iter())
        .map(|(name, &mean)| format!("Mean {}: {:?}", figure_column(name), mean as f32));
    lines
        .into_iter()
        .flatten()
        .chain(means)
        .chain(bands(&summary.bands, figure, parameter))
        .collect()
}

/// The seed, unless the case is named after it, what went wrong, and any warning.
fn remarks(case: &CaseRecord) -> String {
    let seed = case.unnamed_seed().map(|seed| format!("seed {seed}"));
    let refutation = case.refutation().map(|error| format!("error: {error}"));
    let remarks = [seed, case.detail.clone(), refutation, case.warning.clone()];
    Vec::from_iter(remarks.into_iter().flatten()).join("; ")
}

/// `runs` has the run of each case, or is empty.
pub fn checks(checks: &[CaseCheck], runs: &[String]) -> String {
    let row = |(place, check): (usize, &CaseCheck)| {
        let optimal = match check.optimal {
            Some(Support::Certified) => "certified",
            Some(Support::Claimed) => "solver's word",
            None => "",
        };
        vec![
            runs.get(place).cloned().unwrap_or_default(),
            check.case.clone(),
            format!("{:?}", check.finding).to_lowercase(),
            cell(check.score),
            cell(check.certified_bound),
            cell(check.certified_gap),
            optimal.into(),
            check.remark.clone().unwrap_or_default(),
        ]
    };
    let [ok, wrong, unchecked] = [Finding::Ok, Finding::Wrong, Finding::Unchecked]
        .map(|finding| checks.iter().filter(|check| check.finding == finding).count());
    let by_support = |support_of: fn(&CaseCheck) -> Option<Support>| {
        let [certified, claimed] = [Support::Certified, Support::Claimed].map(|support| {
            checks.iter().filter(|check| support_of(check) == Some(support)).count()
        });
        format!("{certified} certified, {claimed} on the solver's word")
    };
    let lines = [
        format!("Records: {ok} ok, {wrong} wrong, {unchecked} unchecked"),
        format!("Bounds:  {}", by_support(|check| check.bound)),
        format!("Optimal: {}", by_support(|check| check.optimal)),
        "No check covers the times, the memory, or which program made the answers.".into(),
    ];
    let header = ["run", "case", "record", "score", "bound", "gap", "optimal", ""];
    table(&header, 3..6, checks.iter().enumerate().map(row)) + "\n" + &text(&lines)
}

pub fn runs(runs: &[ListedRun], shows_inputs: bool) -> String {
    let cells = |run: &ListedRun| {
        let minute = run.started.as_ref().and_then(|time| time.get(.."2026-01-31T12:00".len()));
        let inputs = shows_inputs.then(|| format!("{:.6}", run.inputs_sha256));
        [
            ("run", run.run.clone()),
            ("problem", run.problem.clone()),
            ("date (UTC)", cell(minute.map(|minute| minute.replace('T', " ")))),
            ("ok", format!("{}/{}", run.ok, run.planned)),
            ("mean", format!("{:.1}", run.mean)),
            // Rounded down, so that only a run with every best shows 100%.
            ("relative", format!("{:.4}%", (run.relative * 1e6).floor() / 1e4)),
            ("bests", run.bests.to_string()),
            ("gap", figure(run.mean_gap, 1)),
            ("proven", cell(run.proven_optimal)),
            ("seconds", figure(run.mean_seconds, 3)),
            ("slowest", figure(run.slowest_seconds, 3)),
            ("CPU", figure(run.mean_cpu_seconds, 3)),
            ("MiB", figure(run.peak_memory_mib, 1)),
            ("inputs", cell(inputs)),
            ("note", cell(run.note.as_ref())),
            ("command", cell(run.command.as_ref())),
        ]
    };
    let header = Vec::from_iter(runs.first().into_iter().flat_map(cells).map(|(name, _)| name));
    table(&header, 3..13, runs.iter().map(|run| cells(run).map(|(_, text)| text).into()))
}

pub fn comparison(comparison: &Comparison, parameter: &str) -> String {
    let Comparison { wins, ties, losses, unpaired: [only_old, only_new], mean_difference, .. } =
        *comparison;
    let interval = match comparison.interval {
        Some([low, high]) => format!("95% confidence: {low:+.1} to {high:+.1}"),
        None => "one case gives no confidence interval".into(),
    };
    let mut lines = vec![
        format!(
            "Paired:  {} cases ({only_old} only in the old run, {only_new} only in the new)",
            wins + ties + losses
        ),
        format!("New run: {wins} wins, {ties} ties, {losses} losses"),
        format!("Mean difference: {mean_difference:+.1} ({interval})"),
    ];
    if !comparison.biggest.is_empty() {
        lines.push("Biggest changes:".into());
    }
    lines.extend(comparison.biggest.iter().map(|change| {
        let (old, new) = (change.old.score_or_verdict(), change.new.score_or_verdict());
        format!("  {}: {old} -> {new} ({:+})", change.new.case, change.difference)
    }));
    lines.extend(bands(&comparison.bands, "difference", parameter));
    text(&lines)
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or(String::new(), |value| format!("{value:.decimals$}"))
}

/// The cases that have a remark, if any has.
fn list(cases: &[CaseRecord], remark: impl Fn(&CaseRecord) -> Option<String>) -> Option<String> {
    let entries =
        cases.iter().filter_map(|case| Some(format!("{} ({})", case.case, remark(case)?)));
    entries.reduce(|earlier, entry| format!("{earlier}, {entry}"))
}

/// Bands say nothing if they are alike, or if each is a single case.
fn bands(bands: &[Band], figure: &str, parameter: &str) -> Vec<String> {
    if bands.iter().all(|band| band.mean == bands[0].mean)
        || bands.iter().all(|band| band.cases == 1)
    {
        return Vec::new();
    }
    let row = |&Band { from, to, cases, mean }| {
        let [from, to] = [from, to].map(|value| (value * 100.0).round() / 100.0);
        let range = if from == to { from.to_string() } else { format!("{from} to {to}") };
        format!("  {range}: {mean:.1} (n = {cases})")
    };
    std::iter::once(format!("Mean {figure} by {parameter}:")).chain(bands.iter().map(row)).collect()
}

fn text(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}
