//! A run in a few figures.

use crate::CaseRecord;
use grid_core::Tools;
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeMap};

/// How many cases a list of the slowest, worst or most changed shows.
pub(crate) const LISTED: usize = 3;
const BANDS: usize = 3;
/// A solver that makes up new names in every case must not widen a table without end.
const MAX_NAMES: usize = 64;

/// The mean of some figure over the cases whose parameter lies in a range.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Band {
    /// The least parameter in the band.
    pub from: f64,
    /// The greatest parameter in the band.
    pub to: f64,
    /// The number of cases.
    pub cases: usize,
    /// The figure's mean.
    pub mean: f64,
}

/// Splits `(parameter, figure)` pairs into bands of about equal count. Equal parameters stay together.
pub(crate) fn bands(mut points: Vec<(f64, f64)>) -> Vec<Band> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut rest, mut bands) = (&points[..], Vec::new());
    while !rest.is_empty() {
        let to = rest[rest.len().div_ceil(BANDS - bands.len()) - 1].0;
        let (band, later) = rest.split_at(rest.partition_point(|point| point.0 <= to));
        bands.push(Band {
            from: band[0].0,
            to,
            cases: band.len(),
            mean: mean(band.iter().map(|point| point.1)),
        });
        rest = later;
    }
    bands
}

pub(crate) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

/// The standard deviation of a sample, which needs two values.
pub(crate) fn std_dev(values: &[f64]) -> Option<f64> {
    let centre = mean(values.iter().copied());
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt())
}

/// The figures of a run. A failed case counts as 0, or as less if a legal answer can score less.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The number of cases.
    pub cases: usize,
    /// How many are not ok.
    pub failed: usize,
    /// The total as the contest counts it.
    pub total: i64,
    /// Whether that is 0 only because the contest counts nothing of a run with a failed case.
    pub is_total_zeroed: bool,
    /// The mean score.
    pub mean: f64,
    /// The sum of the bounds, if every case has one. A proven answer's score is its bound.
    pub total_bound: Option<i64>,
    /// Their mean.
    pub mean_bound: Option<f64>,
    /// The mean gap, if every case has a bound.
    pub mean_gap: Option<f64>,
    /// The slowest cases, slowest first.
    pub slowest: Vec<CaseRecord>,
    /// Failed cases, then those with the largest gap, or without bounds the lowest score.
    pub worst: Vec<CaseRecord>,
    /// By the problem's main parameter: the mean gap, or without bounds the mean score.
    pub bands: Vec<Band>,
    /// The sample standard deviation of the scores, which needs two cases.
    pub std_dev: Option<f64>,
    /// How many answers are proven optimal, if any was checked for that.
    pub proven_optimal: Option<usize>,
    /// The most processor time of a case.
    pub most_cpu_seconds: Option<f64>,
    /// The most memory of a case.
    pub peak_memory_mib: Option<f64>,
    /// The mean of each of the solver's own figures, over the cases that have it.
    pub mean_figures: BTreeMap<String, f64>,
}

impl Summary {
    /// Sums up the cases of a run.
    pub fn new<P: Tools>(cases: &[CaseRecord]) -> Summary {
        let failed = cases.iter().filter(|case| !case.is_ok()).count();
        let sum = cases.iter().map(CaseRecord::counted_score).fold(0, i64::saturating_add);
        let is_total_zeroed = failed > 0 && P::FAILURE_ZEROES_TOTAL && sum != 0;
        let total_bound =
            cases.iter().try_fold(sum, |sum, case| Some(sum.saturating_add(case.gap()?)));
        let bounded = total_bound.is_some();
        let figure = |case: &CaseRecord| gap_or_score(case, bounded);
        let top = |order: Vec<usize>| {
            order.into_iter().take(LISTED).map(|place| cases[place].clone()).collect()
        };
        let scores: Vec<f64> = cases.iter().map(|case| case.counted_score() as f64).collect();
        Summary {
            cases: cases.len(),
            failed,
            total: if is_total_zeroed { 0 } else { sum },
            is_total_zeroed,
            mean: mean(scores.iter().copied()),
            total_bound,
            mean_bound: total_bound.map(|total| total as f64 / cases.len() as f64),
            mean_gap: bounded.then(|| mean(cases.iter().map(figure))),
            slowest: top(by_falling(cases, |case| case.seconds.unwrap_or(0.0))),
            worst: top(worst_first(cases)),
            bands: bands(cases.iter().map(|case| (case.parameter, figure(case))).collect()),
            std_dev: std_dev(&scores),
            proven_optimal: proven_optimal(cases.iter()),
            most_cpu_seconds: cases.iter().filter_map(|case| case.cpu_seconds).reduce(f64::max),
            peak_memory_mib: cases.iter().filter_map(|case| case.peak_memory_mib).reduce(f64::max),
            mean_figures: mean_figures(cases),
        }
    }
}

/// The mean of each of the solver's own figures, or of the commonest if the cases have very many names.
pub fn mean_figures(cases: &[CaseRecord]) -> BTreeMap<String, f64> {
    let mut values = BTreeMap::<_, Vec<f64>>::new();
    for (name, value) in cases.iter().flat_map(|case| &case.figures) {
        values.entry(name).or_default().extend(value.as_f64());
    }
    let mut values = Vec::from_iter(values);
    values.sort_by_key(|(_, values)| Reverse(values.len()));
    values.truncate(MAX_NAMES);
    values.into_iter().map(|(name, values)| (name.clone(), mean(values.into_iter()))).collect()
}

/// How many answers are proven optimal, if any was checked for that.
pub(crate) fn proven_optimal<'a>(cases: impl Iterator<Item = &'a CaseRecord>) -> Option<usize> {
    let checked = cases.filter(|case| case.optimal.is_some());
    checked.map(|case| usize::from(case.is_proven())).reduce(|sum, proof| sum + proof)
}

/// The figure that bands and plots show: the gap if every case of the run has a bound, or else the score.
pub fn gap_or_score(case: &CaseRecord, bounded: bool) -> f64 {
    match case.gap() {
        Some(gap) if bounded => gap as f64,
        _ => case.counted_score() as f64,
    }
}

/// The places of the cases: failures, then by falling gap, or without bounds by rising score.
pub fn worst_first(cases: &[CaseRecord]) -> Vec<usize> {
    let bounded = cases.iter().all(|case| case.gap().is_some());
    by_falling(cases, |case| match case.gap() {
        _ if !case.is_ok() => f64::INFINITY,
        Some(gap) if bounded => gap as f64,
        _ => -(case.score as f64),
    })
}

fn by_falling(cases: &[CaseRecord], figure: impl Fn(&CaseRecord) -> f64) -> Vec<usize> {
    let mut places: Vec<usize> = (0..cases.len()).collect();
    places.sort_by(|&a, &b| figure(&cases[b]).total_cmp(&figure(&cases[a])));
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_are_even_but_never_split_a_parameter() {
        let shape = |parameters: &[f64]| {
            let bands =
                bands(parameters.iter().map(|&parameter| (parameter, 2.0 * parameter)).collect());
            bands.iter().map(|band| (band.cases, band.mean)).collect::<Vec<_>>()
        };
        assert_eq!(shape(&[6.0, 1.0, 2.0, 3.0, 4.0, 5.0]), [(2, 3.0), (2, 7.0), (2, 11.0)]);
        assert_eq!(shape(&[1.0, 1.0, 1.0, 1.0, 2.0]), [(4, 2.0), (1, 4.0)]);
    }
}
