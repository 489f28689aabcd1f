//! Two runs, case by case.

use crate::CaseRecord;
use crate::summary::{Band, LISTED, bands, mean, std_dev};
use anyhow::{Result, bail};
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

/// One input in both runs.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// The case in the first run.
    pub old: CaseRecord,
    /// The case in the second run.
    pub new: CaseRecord,
    /// The new score less the old. A failure never counts as more than a legal answer.
    pub difference: i64,
}

impl Change {
    fn new(old: &CaseRecord, new: &CaseRecord) -> Change {
        // Format 1 counts every failure as 0, which is above the legal answers to some inputs.
        let value = |case: &CaseRecord, other: &CaseRecord| match case.is_ok() {
            true => case.score,
            false => case.counted_score().min(other.counted_score()),
        };
        let difference = value(new, old).saturating_sub(value(old, new));
        Change { old: old.clone(), new: new.clone(), difference }
    }

    /// Whether the new case is better than the old.
    fn outcome(&self) -> Ordering {
        (self.new.is_ok(), self.new.score).cmp(&(self.old.is_ok(), self.old.score))
    }
}

/// How a second run does against a first, on the inputs that both have.
#[derive(Clone, Debug, Serialize)]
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
    /// The three largest wins and the three largest losses, the largest change first.
    pub biggest: Vec<Change>,
    /// The mean difference by the problem's main parameter.
    pub bands: Vec<Band>,
    /// Every input that both runs have, in the order of the second.
    pub pairs: Vec<Change>,
}

impl Comparison {
    /// Pairs cases by the content of their inputs, whatever they are called.
    pub fn new(old: &[CaseRecord], new: &[CaseRecord]) -> Result<Comparison> {
        let mut partners: HashMap<_, Vec<_>> = HashMap::new();
        for case in old.iter().rev() {
            partners.entry((&case.problem, &case.input_sha256)).or_default().push(case);
        }
        let pairs = new.iter().filter_map(|new| {
            let old = partners.get_mut(&(&new.problem, &new.input_sha256))?.pop()?;
            Some(Change::new(old, new))
        });
        let pairs: Vec<Change> = pairs.collect();
        if pairs.is_empty() {
            bail!("the two runs have no input in common");
        }
        let by_size = |pair: &&Change| Reverse(pair.difference.unsigned_abs());
        let [wins, ties, losses] =
            [Ordering::Greater, Ordering::Equal, Ordering::Less].map(|outcome| {
                let mut alike: Vec<_> =
                    pairs.iter().filter(|pair| pair.outcome() == outcome).collect();
                alike.sort_by_key(by_size);
                alike
            });
        let mut biggest =
            Vec::from_iter(wins.iter().take(LISTED).chain(losses.iter().take(LISTED)).copied());
        biggest.sort_by_key(by_size);
        let differences: Vec<f64> = pairs.iter().map(|pair| pair.difference as f64).collect();
        let by_parameter = pairs.iter().map(|pair| (pair.new.parameter, pair.difference as f64));
        Ok(Comparison {
            wins: wins.len(),
            ties: ties.len(),
            losses: losses.len(),
            unpaired: [old.len(), new.len()].map(|cases| cases - pairs.len()),
            mean_difference: mean(differences.iter().copied()),
            interval: confidence_interval(&differences),
            biggest: biggest.into_iter().cloned().collect(),
            bands: bands(by_parameter.collect()),
            pairs,
        })
    }
}

fn confidence_interval(values: &[f64]) -> Option<[f64; 2]> {
    let (count, centre) = (values.len() as f64, mean(values.iter().copied()));
    let quantile = StudentsT::new(0.0, 1.0, count - 1.0).ok()?.inverse_cdf(0.975);
    let reach = quantile * std_dev(values)? / count.sqrt();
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
