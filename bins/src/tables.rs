//! Runs, lists and comparisons as text for people.

use grid_workbench::{Band, CaseRecord, Comparison, ListedRun, Summary, Verdict, printable};

pub(crate) fn run(cases: &[CaseRecord], summary: &Summary, parameter: &str) -> String {
    let width = cases.iter().map(|case| printable(&case.case).chars().count()).fold(4, usize::max);
    let gaps = cases.iter().any(|case| case.bound.is_some());
    let row = |[case, verdict, score, time, gap, detail]: [&str; 6]| {
        let gap = if gaps { format!(" {gap:>8}") } else { String::new() };
        format!("{case:width$}  {verdict:7} {score:>9} {time:>8}{gap}  {detail}")
            .trim_end()
            .to_owned()
    };
    let mut lines = vec![row(["case", "verdict", "score", "seconds", "gap", ""])];
    lines.extend(cases.iter().map(|case| {
        row([
            &printable(&case.case),
            &case.verdict.to_string(),
            &case.score.to_string(),
            &format!("{:.3}", case.seconds),
            &case.gap().map_or(String::new(), |gap| gap.to_string()),
            &remarks(case),
        ])
    }));

    let zeroed = if summary.total == 0 && summary.mean != 0.0 && summary.failed > 0 {
        " (one failed case zeroes it)"
    } else {
        ""
    };
    lines.extend([
        String::new(),
        format!("Cases:    {} ok, {} failed", summary.cases - summary.failed, summary.failed),
        format!("Total:    {}{zeroed}", summary.total),
        format!("Mean:     {:.1}", summary.mean),
    ]);
    lines.extend(summary.mean_gap.map(|gap| format!("Mean gap: {gap:.1}")));
    lines.extend(summary.std_dev.map(|std_dev| format!("Std dev:  {std_dev:.1}")));
    if cases.iter().any(|case| case.optimal.is_some()) {
        lines.push(format!("Optimal:  {} of {} proven", summary.proven_optimal, summary.cases));
    }
    let worst = |case: &CaseRecord| match (case.verdict, case.gap()) {
        (Verdict::Ok, Some(gap)) => format!("gap {gap}"),
        (Verdict::Ok, None) => case.score.to_string(),
        (failure, _) => failure.to_string(),
    };
    lines.push(format!(
        "Slowest:  {}",
        list(&summary.slowest, |case| format!("{:.3} s", case.seconds))
    ));
    lines.extend(
        summary.most_cpu_seconds.map(|seconds| format!("CPU:      {seconds:.3} s at most")),
    );
    lines.extend(summary.peak_memory_mib.map(|mib| format!("Memory:   {mib:.1} MiB at most")));
    lines.push(format!("Worst:    {}", list(&summary.worst, worst)));
    let figure = if summary.mean_gap.is_some() { "gap" } else { "score" };
    lines.extend(bands(&summary.bands, figure, parameter));
    text(&lines)
}

/// The seed, unless the case is named after it, and what went wrong.
fn remarks(case: &CaseRecord) -> String {
    let seed = case.unnamed_seed();
    let remarks = [seed.map(|seed| format!("seed {seed}")), case.detail.clone()];
    Vec::from_iter(remarks.into_iter().flatten()).join("; ")
}

pub(crate) fn runs(runs: &[ListedRun]) -> String {
    const HEADER: [&str; 10] = [
        "run",
        "problem",
        "date (UTC)",
        "ok",
        "mean",
        "relative",
        "bests",
        "slowest",
        "MiB",
        "note",
    ];
    const FIGURES: std::ops::Range<usize> = 3..9;
    let cells = |run: &ListedRun| {
        let minute = run.started.as_ref().and_then(|time| time.get(.."2026-01-31T12:00".len()));
        [
            run.run.clone(),
            run.problem.clone(),
            minute.map_or("-".into(), |minute| minute.replace('T', " ")),
            format!("{}/{}", run.ok, run.planned),
            format!("{:.1}", run.mean),
            // Rounded down, so that only a run with every best shows 100%.
            format!("{:.4}%", (run.relative * 1e6).floor() / 1e4),
            run.bests.to_string(),
            format!("{:.3}", run.slowest_seconds),
            run.peak_memory_mib.map_or("-".into(), |mib| format!("{mib:.1}")),
            run.note.clone().unwrap_or_default(),
        ]
        .map(|cell| printable(&cell))
    };
    let rows: Vec<_> =
        [HEADER.map(String::from)].into_iter().chain(runs.iter().map(cells)).collect();
    let widths: [usize; 10] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; 10]| {
        let padded =
            row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
                match FIGURES.contains(&column) {
                    true => format!("{cell:>width$}  "),
                    false => format!("{cell:width$}  "),
                }
            });
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

pub(crate) fn comparison(comparison: &Comparison, parameter: &str) -> String {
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
        format!(
            "  {}: {} -> {} ({:+})",
            change.new.case,
            result(&change.old),
            result(&change.new),
            change.difference
        )
    }));
    lines.extend(bands(&comparison.bands, "difference", parameter));
    text(&lines)
}

fn list(cases: &[CaseRecord], remark: impl Fn(&CaseRecord) -> String) -> String {
    cases
        .iter()
        .map(|case| format!("{} ({})", case.case, remark(case)))
        .collect::<Vec<_>>()
        .join(", ")
}

fn bands(bands: &[Band], figure: &str, parameter: &str) -> Vec<String> {
    let short = |value: f64| (value * 100.0).round() / 100.0;
    let row = |band: &Band| {
        format!(
            "  {} to {}: {:.1} (n = {})",
            short(band.from),
            short(band.to),
            band.mean,
            band.cases
        )
    };
    std::iter::once(format!("Mean {figure} by {parameter}:")).chain(bands.iter().map(row)).collect()
}

fn text(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}
