//! The page of a comparison.

use crate::overview::{Cell, Column, Overview, Point, Rule, Scatter};
use crate::replays::Side;
use crate::run_page::{facts, without_program_paths};
use grid_core::Tools;
use grid_workbench::{CaseRecord, Change, Comparison, Records, StoredCase, differences_between};
use std::collections::HashMap;

/// One HTML page for the comparison of an old run with a new one, each given with its name. It has both answers
/// to the new run's worst cases that fit in `replay_bytes`.
pub fn comparison_page<P: Tools>(
    comparison: &Comparison,
    runs: [(&str, &Records); 2],
    replay_bytes: usize,
) -> String {
    let [(old_name, old), (new_name, new)] = runs;
    let [old, new] = &[old, new].map(without_program_paths);
    let pairs = &comparison.pairs;
    let [old_stored, new_stored] = [old, new].map(stored_cases);
    let side = |case, age, name, run| Side { case, title: format!("{age}, {name}"), run };
    let sides = pairs.iter().map(|pair| {
        vec![
            side(old_stored[&key(&pair.old)], "old", old_name, "the old run"),
            side(new_stored[&key(&pair.new)], "new", new_name, "the new run"),
        ]
    });
    let mut worst_first: Vec<usize> = (0..pairs.len()).collect();
    worst_first.sort_by_key(|&row| (pairs[row].new.is_ok(), pairs[row].difference));

    let describe = |name: &str, records| {
        let facts = facts(records).into_iter().map(|(name, value)| format!(" · {name}: {value}"));
        name.to_owned() + &facts.collect::<String>()
    };
    let mut notices =
        [&old.warnings[..], &new.warnings, &differences_between(&old.cases, &new.cases)].concat();
    let [only_old, only_new] = comparison.unpaired;
    if only_old + only_new > 0 {
        notices.push(format!(
            "Cases that only the old run has: {only_old}. Only the new run: {only_new}."
        ));
    }
    let overview = Overview {
        title: format!("{}: {new_name} against {old_name}", P::NAME),
        figures: figures(comparison),
        facts: vec![("old", describe(old_name, old)), ("new", describe(new_name, new))],
        notices,
        plots: vec![plot::<P>(comparison)],
        columns: columns::<P>(pairs),
        sides: sides.collect(),
        headings: pairs.iter().map(heading).collect(),
        worst_first,
    };
    overview.page::<P>(replay_bytes)
}

fn key(case: &CaseRecord) -> (&str, &str) {
    (&case.case, &case.input_sha256)
}

fn stored_cases(records: &Records) -> HashMap<(&str, &str), StoredCase<'_>> {
    records.stored_cases().map(|case| (key(case.record), case)).collect()
}

fn heading(Change { old, new, difference }: &Change) -> String {
    let (before, after) = (old.score_or_verdict(), new.score_or_verdict());
    format!("{difference:+} on {} ({before} → {after})", new.case)
}

fn figures(comparison: &Comparison) -> Vec<(&'static str, String)> {
    let interval = comparison.interval.map(|[low, high]| format!("{low:+.1} to {high:+.1}"));
    vec![
        ("Mean difference", format!("{:+.1}", comparison.mean_difference)),
        ("95% confidence", interval.unwrap_or("needs two cases".into())),
        ("New run wins", comparison.wins.to_string()),
        ("Ties", comparison.ties.to_string()),
        ("New run loses", comparison.losses.to_string()),
    ]
}

/// A failure can drag the mean far from all the other points, so the plot's mean leaves failures out.
fn plot<P: Tools>(comparison: &Comparison) -> Scatter {
    let point = |(row, pair): (usize, &Change)| {
        let failure = match (pair.old.is_ok(), pair.new.is_ok()) {
            (true, true) => None,
            (false, true) => Some("fixed"),
            (true, false) => Some("broken"),
            (false, false) => Some("failed in both"),
        };
        Point {
            x: pair.new.parameter,
            y: failure.is_none().then_some(pair.difference as f64),
            row,
            failure,
        }
    };
    let points: Vec<Point> = comparison.pairs.iter().enumerate().map(point).collect();
    let differences: Vec<f64> = points.iter().filter_map(|point| point.y).collect();
    let (label, band) = match comparison.interval {
        _ if differences.len() < points.len() => ("mean without failures", None),
        Some(interval) => ("mean, with its 95% interval", Some(interval)),
        None => ("mean", None),
    };
    let mut rules = vec![Rule { y: 0.0, label: String::new() }];
    if !differences.is_empty() {
        let mean = differences.iter().sum::<f64>() / differences.len() as f64;
        rules.push(Rule { y: mean, label: label.into() });
    }
    Scatter { x_label: P::PARAMETER, y_label: "difference", points, rules, band }
}

fn columns<P: Tools>(pairs: &[Change]) -> Vec<Column> {
    let result = |case: &CaseRecord| {
        let cell = Cell::text(case.score_or_verdict(), if case.is_ok() { "" } else { "failed" });
        Cell { value: Some(case.counted_score() as f64), ..cell }
    };
    let difference = |&Change { difference, .. }: &Change| Cell {
        text: if difference == 0 { "0".into() } else { format!("{difference:+}") },
        value: Some(difference as f64),
        class: ["loss", "", "win"][(difference.signum() + 1) as usize],
    };
    let cause = |Change { old, new, .. }: &Change| {
        let causes = [("old", old), ("new", new)]
            .map(|(age, case)| Some(format!("{age}: {}", case.detail.as_ref()?)));
        Cell::text(Vec::from_iter(causes.into_iter().flatten()).join("; "), "long")
    };
    vec![
        Column::new("case", pairs, |pair| Cell::text(&pair.new.case, "")),
        Column::new("difference", pairs, difference),
        Column::new("old", pairs, |pair| result(&pair.old)),
        Column::new("new", pairs, |pair| result(&pair.new)),
        Column::new(P::PARAMETER, pairs, |pair| Cell::parameter(pair.new.parameter)),
        Column::new("old seconds", pairs, |pair| Cell::figure(pair.old.seconds, 3)).descending(),
        Column::new("new seconds", pairs, |pair| Cell::figure(pair.new.seconds, 3)).descending(),
        Column::new("detail", pairs, cause),
    ]
}
