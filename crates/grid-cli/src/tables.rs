//! Runs, lists and comparisons as text for people.

use comfy_table::{CellAlignment, ColumnConstraint, Table, presets::NOTHING};
use grid_workbench::{
    Band, CaseCheck, CaseRecord, Comparison, Finding, ListedRun, Summary, Support, Verdict,
    printable,
};
use std::ops::Range;

/// Rows under a header, without borders. The columns in `figures` are aligned to the right, and
/// empty columns are left out.
fn table<const N: usize>(
    header: [&str; N],
    figures: Range<usize>,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(header);
    let mut is_used = [false; N];
    for row in rows {
        is_used = std::array::from_fn(|column| is_used[column] || !row[column].is_empty());
        table.add_row(row.map(|cell| printable(&cell)));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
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
    let row = |(place, case): (usize, &CaseRecord)| {
        [
            runs.get(place).cloned().unwrap_or_default(),
            case.case.clone(),
            case.verdict.to_string(),
            case.score.to_string(),
            figure(case.seconds, 3),
            whole(case.gap()),
            remarks(case),
        ]
    };
    let header = ["run", "case", "verdict", "score", "seconds", "gap", ""];
    table(header, 3..6, cases.iter().enumerate().map(row))
        + "\n"
        + &text(&summary_lines(cases, summary, parameter))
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
        (Verdict::Ok, None) => Some(case.score.to_string()),
        (failure, _) => Some(failure.to_string()),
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
    lines.into_iter().flatten().chain(bands(&summary.bands, figure, parameter)).collect()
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
        [
            runs.get(place).cloned().unwrap_or_default(),
            check.case.clone(),
            format!("{:?}", check.finding).to_lowercase(),
            whole(check.score),
            whole(check.certified_bound),
            whole(check.certified_gap),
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
    table(header, 3..6, checks.iter().enumerate().map(row)) + "\n" + &text(&lines)
}

pub fn runs(runs: &[ListedRun]) -> String {
    let cells = |run: &ListedRun| {
        let minute = run.started.as_ref().and_then(|time| time.get(.."2026-01-31T12:00".len()));
        [
            run.run.clone(),
            run.problem.clone(),
            minute.map_or(String::new(), |minute| minute.replace('T', " ")),
            format!("{}/{}", run.ok, run.planned),
            format!("{:.1}", run.mean),
            // Rounded down, so that only a run with every best shows 100%.
            format!("{:.4}%", (run.relative * 1e6).floor() / 1e4),
            run.bests.to_string(),
            figure(run.mean_gap, 1),
            run.proven_optimal.map_or(String::new(), |proven| proven.to_string()),
            figure(run.mean_seconds, 3),
            figure(run.slowest_seconds, 3),
            figure(run.peak_memory_mib, 1),
            run.note.clone().unwrap_or_default(),
        ]
    };
    let header = [
        "run",
        "problem",
        "date (UTC)",
        "ok",
        "mean",
        "relative",
        "bests",
        "gap",
        "proven",
        "seconds",
        "slowest",
        "MiB",
        "note",
    ];
    table(header, 3..12, runs.iter().map(cells))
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
    let result = |case: &CaseRecord| match case.verdict {
        Verdict::Ok => case.score.to_string(),
        failure => failure.to_string(),
    };
    lines.extend(comparison.biggest.iter().map(|change| {
        let (old, new) = (result(&change.old), result(&change.new));
        format!("  {}: {old} -> {new} ({:+})", change.new.case, change.difference)
    }));
    lines.extend(bands(&comparison.bands, "difference", parameter));
    text(&lines)
}

fn whole(value: Option<i64>) -> String {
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
