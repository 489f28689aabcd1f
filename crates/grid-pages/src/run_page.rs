//! The page of a run.

use crate::overview::{Cell, Column, Overview, Point, Rule, Scatter};
use crate::replays::Side;
use grid_core::Tools;
use grid_workbench::{CaseCheck, CaseRecord, Finding, Records, StoredCase, Summary, Support};
use grid_workbench::{command_line, differences, gap_or_score, mean_figures, worst_first};
use rayon::prelude::*;
use std::{collections::BTreeMap, path::Path};

const CERTIFIED: &str = "certified";

/// One HTML page with a run's summary, plots and cases, and the replays of the worst that fit in
/// `replay_bytes`, for which [`REPLAY_BYTES`](crate::REPLAY_BYTES) is usual.
pub fn run_page<P: Tools>(name: &str, records: &Records, replay_bytes: usize) -> String {
    let records = &without_program_paths(records);
    let (cases, summary) = (&records.cases, Summary::new::<P>(&records.cases));
    let runs = records.run_names();
    let proofs: Vec<_> =
        Vec::from_iter(records.stored_cases()).into_par_iter().map(proof::<P>).collect();
    let mut columns = columns::<P>(cases, &proofs);
    columns.insert(1, Column::new("run", &runs, |run| Cell::text(run, "")));
    add_solvers_figures(&mut columns, cases, &summary);
    let title = |(row, case): (usize, &CaseRecord)| match runs.get(row) {
        Some(run) => format!("{} of {run}", case.case),
        None => case.case.clone(),
    };
    let titles: Vec<String> = cases.iter().enumerate().map(title).collect();
    let side = |(case, title)| vec![Side { case, title, run: "this run" }];
    let overview = Overview {
        title: format!("{}: {name}", P::NAME),
        figures: figures(&summary, &proofs),
        facts: facts(records),
        notices: [records.warnings.clone(), differences(cases)].concat(),
        plots: plots::<P>(cases, summary.mean_gap.is_some()),
        columns,
        sides: records.stored_cases().zip(titles.clone()).map(side).collect(),
        headings: titles,
        worst_first: worst_first(cases),
    };
    overview.page::<P>(replay_bytes)
}

/// A page is passed around, and the path of a program can show its author's home folder.
pub(crate) fn without_program_paths(records: &Records) -> Records {
    let mut records = records.clone();
    for program in records.cases.iter_mut().filter_map(|case| case.command.first_mut()) {
        *program = Path::new(program).file_name().unwrap_or_default().to_string_lossy().into();
    }
    records
}

/// What shows an answer to be optimal. The checker is asked, as a record may say anything.
fn proof<P: Tools>(case: StoredCase) -> &'static str {
    let check = case.record.is_proven().then(|| CaseCheck::new::<P>(case));
    match check.map(|check| (check.finding, check.optimal)) {
        None => "",
        Some((Finding::Ok, Some(Support::Certified))) => CERTIFIED,
        Some((Finding::Wrong, _)) => "contradicted by the files",
        Some(_) => "solver's word",
    }
}

fn figures(summary: &Summary, proofs: &[&str]) -> Vec<(&'static str, String)> {
    let certified = proofs.iter().filter(|&&proof| proof == CERTIFIED).count();
    let tenths = |value: f64| format!("{value:.1}");
    let total =
        if summary.is_total_zeroed { "Total, as one failed case zeroes it" } else { "Total" };
    let figures = [
        ("Cases ok", Some(format!("{} of {}", summary.cases - summary.failed, summary.cases))),
        (total, Some(summary.total.to_string())),
        ("Mean", Some(tenths(summary.mean))),
        ("Std dev", summary.std_dev.map(tenths)),
        ("Mean bound", summary.mean_bound.map(tenths)),
        ("Mean gap", summary.mean_gap.map(tenths)),
        ("Proven optimal", summary.proven_optimal.map(|proven| proven.to_string())),
        ("Certified proofs", (summary.proven_optimal > Some(0)).then(|| certified.to_string())),
        (
            "Slowest",
            summary.slowest.first().and_then(|case| Some(format!("{:.3} s", case.seconds?))),
        ),
        ("Most memory", summary.peak_memory_mib.map(|mib| format!("{mib:.1} MiB"))),
    ];
    figures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// What says which run this is, as far as all its cases agree.
pub(crate) fn facts(records: &Records) -> Vec<(&'static str, String)> {
    let (cases, runs) = (&records.cases, records.run_names());
    let note =
        |(row, case): (usize, &CaseRecord)| Some((runs.get(row), case.note.as_ref()?.clone()));
    let latest_notes = BTreeMap::from_iter(cases.iter().enumerate().filter_map(note));
    let notes = latest_notes
        .into_iter()
        .map(|(run, note)| ("note", run.map_or(note.clone(), |run| format!("{note} ({run})"))));
    let shared = |value: fn(&CaseRecord) -> Option<String>| {
        let first = value(cases.first()?)?;
        cases.iter().all(|case| value(case).as_ref() == Some(&first)).then_some(first)
    };
    let commit = |case: &CaseRecord| {
        let changes = if case.git_dirty == Some(true) { ", with changes" } else { "" };
        Some(format!("{:.12}{changes}", case.git_commit.as_ref()?))
    };
    let means =
        mean_figures(cases).into_iter().map(|(name, mean)| format!("{name} = {:?}", mean as f32));
    let facts = [
        ("started", cases.iter().filter_map(|case| case.started.clone()).min()),
        ("command", shared(|case| case.was_run().then(|| command_line(&case.command)))),
        ("answers from", shared(|case| case.source.clone())),
        ("commit", shared(commit)),
        ("solver's means", means.reduce(|earlier, mean| format!("{earlier}, {mean}"))),
    ];
    notes.chain(facts.into_iter().filter_map(|(name, value)| Some((name, value?)))).collect()
}

fn plots<P: Tools>(cases: &[CaseRecord], has_gaps: bool) -> Vec<Scatter> {
    let points = |y: &dyn Fn(&CaseRecord) -> Option<f64>| {
        let point = |(row, case): (usize, &CaseRecord)| Point {
            x: case.parameter,
            y: y(case),
            row,
            failure: (!case.is_ok()).then_some("failed"),
        };
        let is_drawn = |point: &Point| point.y.is_some() || point.failure.is_some();
        cases.iter().enumerate().map(point).filter(is_drawn).collect()
    };
    let result = |case: &CaseRecord| case.is_ok().then(|| gap_or_score(case, has_gaps));
    let mut limits: Vec<f64> = cases.iter().map(|case| case.time_limit).collect();
    limits.sort_by(f64::total_cmp);
    limits.dedup();
    let plot = |y_label, points, rules| Scatter {
        x_label: P::PARAMETER,
        y_label,
        points,
        rules,
        band: None,
    };
    let limits = limits.into_iter().map(|y| Rule { y, label: format!("limit, {y} s") });
    let zero = Rule { y: 0.0, label: String::new() };
    let results = plot(if has_gaps { "gap" } else { "score" }, points(&result), Vec::new());
    let times = plot("seconds", points(&|case| case.seconds), limits.chain([zero]).collect());
    if cases.iter().any(|case| case.seconds.is_some()) {
        vec![results, times]
    } else {
        vec![results]
    }
}

fn columns<P: Tools>(cases: &[CaseRecord], proofs: &[&str]) -> Vec<Column> {
    let whole = |value: Option<i64>| Cell::figure(value.map(|value| value as f64), 0);
    let detail = |case: &CaseRecord| {
        Cell::text(
            case.detail.as_ref().or(case.warning.as_ref()).map_or("", String::as_str),
            "long",
        )
    };
    let seed = |case: &CaseRecord| {
        Cell::text(case.unnamed_seed().map(|seed| seed.to_string()).unwrap_or_default(), "")
    };
    vec![
        Column::new("case", cases, |case| Cell::text(&case.case, "")),
        Column::new("verdict", cases, |case| {
            Cell::text(case.verdict, if case.is_ok() { "" } else { "failed" })
        }),
        Column::new("score", cases, |case| Cell {
            value: Some(case.counted_score() as f64),
            ..whole(Some(case.score))
        }),
        Column::new("gap", cases, |case| whole(case.gap())).descending(),
        Column::new("optimal", proofs, |proof| Cell::text(proof, "")),
        Column::new(P::PARAMETER, cases, |case| Cell::parameter(case.parameter)),
        Column::new("seconds", cases, |case| Cell::figure(case.seconds, 3)).descending(),
        Column::new("CPU s", cases, |case| Cell::figure(case.cpu_seconds, 3)).descending(),
        Column::new("MiB", cases, |case| Cell::figure(case.peak_memory_mib, 1)).descending(),
        Column::new("seed", cases, seed),
        Column::new("detail", cases, detail),
    ]
}

/// They go before the last column, which holds long text. None takes the heading of one of ours.
fn add_solvers_figures(columns: &mut Vec<Column>, cases: &[CaseRecord], summary: &Summary) {
    for name in summary.mean_figures.keys() {
        let is_ours = columns.iter().any(|column| column.heading.eq_ignore_ascii_case(name));
        let heading = if is_ours { format!("solver.{name}") } else { name.clone() };
        let cell = |case: &CaseRecord| match case.figures.get(name) {
            Some(number) => Cell { value: number.as_f64(), ..Cell::text(number, "") },
            None => Cell::text("", ""),
        };
        columns.insert(columns.len() - 1, Column::new(&heading, cases, cell));
    }
}
