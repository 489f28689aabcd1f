//! A problem that implements only what `Problem` requires gets the rest from its defaults.
#![cfg(feature = "tools")]

use grid_core::{Budget, Options, ParseError, Pos, Problem, Score, Solution, Violation};
use std::sync::{Arc, Mutex};
use std::{fmt, str::FromStr, time::Duration};

/// The answer is a number of cells up to the input's, and scores that number.
struct Counting;

#[derive(Debug, PartialEq)]
struct Count(usize);

impl FromStr for Count {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Count, ParseError> {
        text.parse().map(Count).map_err(|error| ParseError::new(1, error))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Vec<Pos>> for Count {
    fn from(cells: Vec<Pos>) -> Count {
        Count(cells.len())
    }
}

impl Problem for Counting {
    const NAME: &'static str = "counting";
    const SUMMARY: &'static str = "Count to the input, one cell a second";
    const TIME_LIMIT: Duration = Duration::from_secs(10_000);
    const PARAMETER: &'static str = "count";

    type Input = Count;
    type Output = Count;
    type Rule = &'static str;

    fn solve(input: &Count, options: &Options) -> Count {
        let budget = Budget::new(options, Self::TIME_LIMIT);
        let count = input.0.min(budget.left() as usize);
        budget.report(count as i64, count == input.0);
        Count(count)
    }

    fn score(input: &Count, output: &Count) -> Result<Score, Violation<&'static str>> {
        let is_legal = output.0 <= input.0;
        is_legal
            .then_some(Score::Points(output.0 as i64))
            .ok_or(Violation::new(input.0, "too many"))
    }

    fn bound(input: &Count) -> Score {
        Score::Points(input.0 as i64)
    }

    fn parameter(input: &Count) -> f64 {
        input.0 as f64
    }

    fn longest_answer(input: &Count) -> usize {
        input.0
    }

    fn scoring_time(_: &Count) -> Duration {
        Duration::from_secs(4_000)
    }
}

fn solution(count: usize, optimal: bool) -> Solution<Count, Score> {
    Solution::new(Count(count), Score::Points(count as i64), optimal)
}

#[test]
fn the_last_report_is_the_proof_and_still_reaches_the_caller() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    let options = Options::default()
        .effort(3_000)
        .on_progress(move |progress| heard.lock().unwrap().push(progress.points));
    assert_eq!(Counting::solve_detailed(&Count(5), &options), solution(3, false));
    assert_eq!(Counting::solve_detailed(&Count(2), &options), solution(2, true));
    assert_eq!(*reports.lock().unwrap(), [3, 2]);
}

#[test]
fn scoring_comes_out_of_a_time_limit() {
    let count = Counting::solve_detailed(&Count(10_000), &Options::default()).output.0;
    assert!((5_000..6_000).contains(&count));
}

#[test]
fn improving_keeps_the_better_answer_and_refuses_an_illegal_one() {
    let improve =
        |start| Counting::improve(&Count(5), Count(start), &Options::default().effort(3_000));
    assert_eq!(improve(1), Ok(solution(3, false)));
    assert_eq!(improve(4), Ok(solution(4, false)));
    assert_eq!(improve(6), Err(Violation::new(5, "too many")));
}
