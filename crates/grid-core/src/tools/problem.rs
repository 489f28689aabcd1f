//! The trait through which tools solve and judge any problem.

use crate::options::Limit;
use crate::{Options, ParseError, Pos, Progress, Solution, Violation};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, str::FromStr, time::Duration};

/// A score or bound, in the form that its contest uses.
///
/// ```
/// assert_eq!(grid_core::Score::Decimal(0.8975979).points(), 897_598);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// A whole number.
    Points(i64),
    /// A decimal, of which a point is one millionth.
    Decimal(f64),
}

impl Score {
    /// The whole number that runners add up.
    pub fn points(self) -> i64 {
        match self {
            Score::Points(points) => points,
            Score::Decimal(value) => (value * 1e6).round() as i64,
        }
    }

    /// The contest's own figure, unrounded.
    pub fn value(self) -> f64 {
        match self {
            Score::Points(points) => points as f64,
            Score::Decimal(value) => value,
        }
    }
}

/// A contest problem whose answer is a list of cells. Higher scores win.
pub trait Problem: 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// One line on what is to be solved.
    const SUMMARY: &'static str;
    /// The contest's limit for one case.
    const TIME_LIMIT: Duration;
    /// What [`parameter`](Problem::parameter) measures.
    const PARAMETER: &'static str;
    /// How many numbers an answer has before its first cell.
    const HEADER_WORDS: usize = 0;
    /// The number of the first row and column in an answer's text.
    const ORIGIN: usize = 0;
    /// Whether one failed case makes the contest's total zero.
    const FAILURE_ZEROES_TOTAL: bool = false;

    /// A validated input.
    type Input: FromStr<Err = ParseError> + fmt::Display + Send + Sync;
    /// An answer, legal or not.
    type Output: FromStr<Err = ParseError> + fmt::Display + From<Vec<Pos>>;
    /// The rules that an answer can break.
    type Rule: fmt::Display;

    /// A legal answer, as good as `options` allow.
    fn solve(input: &Self::Input, options: &Options) -> Self::Output;

    /// The same with its score, and whether it is proven optimal. A time limit includes the scoring.
    ///
    /// By default that is what `solve` said in its last [`Progress`]. Panics if `solve` breaks a rule.
    fn solve_detailed(input: &Self::Input, options: &Options) -> Solution<Self::Output, Score> {
        let optimal = Arc::new(AtomicBool::new(false));
        let (reported, listener) = (optimal.clone(), options.listener.clone());
        let options =
            holding_back::<Self>(input, options).on_progress(move |progress: Progress| {
                reported.store(progress.optimal, Ordering::Relaxed);
                listener.iter().for_each(|listener| listener(progress));
            });
        let output = Self::solve(input, &options);
        match Self::score(input, &output) {
            Ok(score) => Solution::new(output, score, optimal.load(Ordering::Relaxed)),
            Err(violation) => panic!("a bug made the answer illegal: {violation}"),
        }
    }

    /// A solution that is no worse than `start`, or the first rule that `start` breaks.
    ///
    /// By default it solves afresh and keeps the better of the two.
    #[doc(alias = "warm_start")]
    fn improve(
        input: &Self::Input,
        start: Self::Output,
        options: &Options,
    ) -> Result<Solution<Self::Output, Score>, Violation<Self::Rule>> {
        let start_score = Self::score(input, &start)?;
        let fresh = Self::solve_detailed(input, &holding_back::<Self>(input, options));
        let is_worse = fresh.score.value() < start_score.value();
        Ok(if is_worse { Solution::new(start, start_score, false) } else { fresh })
    }

    /// The answer's score, or the first rule that it breaks.
    fn score(input: &Self::Input, output: &Self::Output) -> Result<Score, Violation<Self::Rule>>;

    /// A score that no legal answer exceeds.
    fn bound(input: &Self::Input) -> Score;

    /// The same bound. One that takes long tells `on_progress` now and then what share is done.
    fn bound_with_progress(input: &Self::Input, _on_progress: &dyn Fn(f64)) -> Score {
        Self::bound(input)
    }

    /// Whether this score proves its answer optimal, given that bound.
    fn meets_bound(score: Score, bound: Score) -> bool {
        score.value() >= bound.value()
    }

    /// No legal answer has fewer points. If this is below 0, a failed case counts as less still.
    fn least_points(_input: &Self::Input) -> i64 {
        0
    }

    /// The figure that most affects how hard an input is.
    fn parameter(input: &Self::Input) -> f64;

    /// No legal answer lists more cells than this.
    fn longest_answer(input: &Self::Input) -> usize;

    /// Time to leave for scoring an answer, if that takes longer than printing it.
    fn scoring_time(_input: &Self::Input) -> Duration {
        Duration::ZERO
    }

    /// With a shorter time limit, `solve` cannot give even a quick answer to the whole input.
    fn least_solving_time(_input: &Self::Input) -> Duration {
        Duration::ZERO
    }

    /// A warning about an input that is valid but may not be what its author meant.
    #[doc(alias = "warning")]
    fn caution(_input: &Self::Input) -> Option<String> {
        None
    }
}

/// `options` with the time for scoring one answer taken off any time limit.
fn holding_back<P: Problem + ?Sized>(input: &P::Input, options: &Options) -> Options {
    let limit = match options.limit {
        Limit::Effort(_) => return options.clone(),
        Limit::Contest => P::TIME_LIMIT,
        Limit::Time(limit) => limit,
    };
    options.clone().time_limit(limit.saturating_sub(P::scoring_time(input)))
}
