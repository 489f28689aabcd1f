//! This problem as the programs see it.

mod certificate;
mod chart;
mod picture;

use crate::{Explanation, Input, Output, Rule};
use grid_core::tools::{Certificate, Chart, Judge, Sources};
use grid_core::{Grid, InputError, Options, Pos, Problem};
use grid_core::{Score, Shape, Solution, Tools, Violation};
use std::{io::Read, time::Duration};

/// The type that stands for this problem in generic tools.
#[derive(Clone, Copy, Debug)]
pub struct Park;

impl Problem for Park {
    const NAME: &'static str = "park";
    const SUMMARY: &'static str =
        "Find the longest closed route through a park with trees (CodeChef KX)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;
    const HEADER_WORDS: usize = 1;

    type Input = Input;
    type Output = Output;
    type Rule = Rule;

    fn solve(
        input: &Input,
        start: Option<&Output>,
        options: &Options,
    ) -> Result<Solution<Output, Score>, Violation<Rule>> {
        Ok(crate::solver::solve_from(input, start, options)?.map_score(Score::Decimal))
    }

    fn score(input: &Input, output: &Output) -> Result<Score, Violation<Rule>> {
        crate::score(input, output).map(Score::Decimal)
    }

    fn longest_answer(input: &Input) -> usize {
        2 * input.free_count()
    }

    fn least_solving_time(input: &Input) -> Duration {
        Duration::from_secs_f64(crate::solver::least_seconds(input))
    }
}

impl Tools for Park {
    const PARAMETER: &'static str = "trees (%)";
    const JUDGE: Judge = Judge::CODECHEF;
    const PLAYER: &'static str = include_str!("player.js");
    const SOURCES: &'static [Sources] = &[
        ("park_tour", include_dir::include_dir!("$CARGO_MANIFEST_DIR/src")),
        grid_core::tools::SOURCES,
        perfect_matching::SOURCES,
    ];

    type Explanation = Explanation;

    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }

    fn parameter(input: &Input) -> f64 {
        100.0 * (1.0 - input.free_count() as f64 / input.trees().cells().len() as f64)
    }

    fn bound(input: &Input, on_progress: &dyn Fn(f64)) -> Score {
        Score::Decimal(crate::bound::bound_with_progress(input, on_progress))
    }

    fn certify(input: &Input, on_progress: &dyn Fn(f64)) -> Certificate {
        certificate::certify(input, on_progress)
    }

    fn verify(input: &Input, certificate: &mut dyn Read) -> Result<Score, String> {
        grid_check::park::most_length(certificate::board(input), certificate)
            .map(|length| certificate::score_of_length(input, length))
    }

    fn score_as_bounded(input: &Input, output: &Output) -> Result<Score, Violation<Rule>> {
        crate::score(input, output)?;
        let route = Vec::from_iter(output.cells().iter().map(|pos| (pos.row(), pos.col())));
        Ok(certificate::score_of_length(input, grid_check::park::length(&route)))
    }

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        explanation.lengths_after(steps)
    }

    fn chart(input: &Input, explanation: &Explanation) -> Chart {
        chart::chart(input, explanation)
    }

    fn extent(input: &Input) -> (usize, usize) {
        (input.trees().rows(), input.trees().cols())
    }

    fn svg(input: &Input, cells: &[Pos], rest: Option<&[Pos]>) -> (String, String) {
        picture::svg(input, cells, rest)
    }

    fn fault_position(rule: &Rule) -> Option<Pos> {
        use Rule::*;
        match *rule {
            Empty => None,
            Outside(pos) | Tree(pos) | Jump(pos) | NotClosed(pos) | UTurn(pos) | Touch(pos)
            | Cross(pos) => Some(pos),
        }
    }
}
