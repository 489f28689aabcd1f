//! Runs and comparisons as text for people.

use crate::console::printable;
use grid_workbench::{Band, CaseRecord, Comparison, Summary, Verdict};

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
            case.detail.as_deref().unwrap_or(""),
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
    let worst = |case: &CaseRecord| match (case.verdict, case.gap()) {
        (Verdict::Ok, Some(gap)) => format!("gap {gap}"),
        (Verdict::Ok, None) => case.score.to_string(),
        (failure, _) => failure.to_string(),
    };
    lines.push(format!(
        "Slowest:  {}",
        list(&summary.slowest, |case| format!("{:.3} s", case.seconds))
    ));
    lines.push(format!("Worst:    {}", list(&summary.worst, worst)));
    let figure = if summary.mean_gap.is_some() { "gap" } else { "score" };
    lines.extend(bands(&summary.bands, figure, parameter));
    text(&lines)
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
