//! Two runs, case by case.

use crate::summary::{Band, LISTED, bands, mean};
use crate::{CaseRecord, Error, Verdict};
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

/// One input in both runs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The case in the first run.
    pub old: CaseRecord,
    /// The case in the second run.
    pub new: CaseRecord,
    /// The new score less the old.
    pub difference: i64,
}

/// How a second run does against a first, on the inputs that both have.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Cases on which the second run is better. A failure loses to any legal score.
    pub wins: usize,
    /// Cases on which they are level.
    pub ties: usize,
    /// Cases on which the second run is worse.
    pub losses: usize,
    /// The cases of the first run and of the second that have no partner.
    pub unpaired: [usize; 2],
    /// The mean of the new score less the old.
    pub mean_difference: f64,
    /// The 95% confidence interval of that mean, by Student's t. It needs two pairs.
    pub interval: Option<[f64; 2]>,
    /// The largest changes either way.
    pub biggest: Vec<Change>,
    /// The mean difference by the problem's main parameter.
    pub bands: Vec<Band>,
}

impl Comparison {
    /// Pairs cases by the content of their inputs, whatever they are called.
    pub fn new(old: &[CaseRecord], new: &[CaseRecord]) -> Result<Comparison, Error> {
        let mut partners: HashMap<_, Vec<_>> = HashMap::new();
        for case in old.iter().rev() {
            partners.entry((&case.problem, &case.input_sha256)).or_default().push(case);
        }
        let pairs = new.iter().filter_map(|new| {
            let old = partners.get_mut(&(&new.problem, &new.input_sha256))?.pop()?;
            Some(Change {
                old: old.clone(),
                new: new.clone(),
                difference: new.score.saturating_sub(old.score),
            })
        });
        let mut changes: Vec<Change> = pairs.collect();
        if changes.is_empty() {
            return Err(Error::Refused("the two runs have no input in common".into()));
        }
        let standing = |case: &CaseRecord| (case.verdict == Verdict::Ok, case.score);
        let count = |order| {
            changes
                .iter()
                .filter(|pair| standing(&pair.new).cmp(&standing(&pair.old)) == order)
                .count()
        };
        let (wins, ties, losses) =
            (count(Ordering::Greater), count(Ordering::Equal), count(Ordering::Less));
        let differences: Vec<f64> = changes.iter().map(|pair| pair.difference as f64).collect();
        let bands = bands(
            changes.iter().map(|pair| (pair.new.parameter, pair.difference as f64)).collect(),
        );
        changes.retain(|pair| pair.difference != 0);
        changes.sort_by_key(|pair| Reverse(pair.difference.unsigned_abs()));
        changes.truncate(LISTED);
        Ok(Comparison {
            wins,
            ties,
            losses,
            unpaired: [old.len(), new.len()].map(|cases| cases - differences.len()),
            mean_difference: mean(differences.iter().copied()),
            interval: confidence_interval(&differences),
            biggest: changes,
            bands,
        })
    }
}

fn confidence_interval(values: &[f64]) -> Option<[f64; 2]> {
    let (count, centre) = (values.len() as f64, mean(values.iter().copied()));
    let quantile = StudentsT::new(0.0, 1.0, count - 1.0).ok()?.inverse_cdf(0.975);
    let variance = values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (count - 1.0);
    let reach = quantile * (variance / count).sqrt();
    Some([centre - reach, centre + reach])
}

#[cfg(test)]
mod tests {
    use super::confidence_interval;

    #[test]
    fn the_interval_follows_students_t() {
        // The standard error is √0.5, and t is 2.7764 at four degrees of freedom.
        let [low, high] = confidence_interval(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
        assert!((low - 1.0368).abs() < 1e-3 && (high - 4.9632).abs() < 1e-3);
        assert_eq!(confidence_interval(&[1.0]), None);
    }
}
