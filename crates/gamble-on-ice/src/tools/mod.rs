//! This problem as the programs see it.

mod chart;
mod picture;

use crate::{Explanation, Input, Output, Rule};
use grid_core::tools::{Chart, Judge, Sources};
use grid_core::{Grid, InputError, Options, Pos, Problem};
use grid_core::{Score, Shape, Solution, Tools, Violation};
use std::{io::Read, time::Duration};

/// The type that stands for this problem in generic tools.
#[derive(Clone, Copy, Debug)]
pub struct Ice;

impl Problem for Ice {
    const NAME: &'static str = "ice";
    const SUMMARY: &'static str =
        "Order rock drops so that a sliding robot survives (AtCoder AHC050)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;

    type Input = Input;
    type Output = Output;
    type Rule = Rule;

    fn solve(
        input: &Input,
        start: Option<&Output>,
        options: &Options,
    ) -> Result<Solution<Output, Score>, Violation<Rule>> {
        Ok(crate::solver::solve_from(input, start, options)?.map_score(Score::Points))
    }

    fn score(input: &Input, output: &Output) -> Result<Score, Violation<Rule>> {
        crate::score(input, output).map(Score::Points)
    }

    fn longest_answer(input: &Input) -> usize {
        input.free_count()
    }
}

impl Tools for Ice {
    const PARAMETER: &'static str = "rocks";
    const FAILURE_ZEROES_TOTAL: bool = true;
    const NEEDS_CERTIFICATE: bool = false;
    const JUDGE: Judge = Judge::ATCODER;
    const PLAYER: &'static str = include_str!("player.js");
    const SOURCES: &'static [Sources] = &[
        ("gamble_on_ice", include_dir::include_dir!("$CARGO_MANIFEST_DIR/src")),
        grid_core::tools::SOURCES,
    ];

    type Explanation = Explanation;

    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }

    fn parameter(input: &Input) -> f64 {
        input.rock_count() as f64
    }

    fn bound(input: &Input, _: &dyn Fn(f64)) -> Score {
        Score::Points(crate::bound(input))
    }

    fn verify(input: &Input, _: &mut dyn Read) -> Result<Score, String> {
        let rocks = grid_check::Board { cols: input.rocks().cols(), cells: input.rocks().cells() };
        Ok(Score::Points(grid_check::ice::most_points(rocks)))
    }

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        explanation.distribution(steps)
    }

    fn chart(_: &Input, explanation: &Explanation) -> Chart {
        chart::chart(explanation)
    }

    fn extent(input: &Input) -> (usize, usize) {
        (input.rocks().rows(), input.rocks().cols())
    }

    fn svg(input: &Input, cells: &[Pos], rest: Option<&[Pos]>) -> (String, String) {
        picture::svg(input, cells, rest.is_some())
    }

    fn fault_position(rule: &Rule) -> Option<Pos> {
        let (Rule::Outside(pos) | Rule::Occupied(pos) | Rule::Missing(pos)) = rule;
        Some(*pos)
    }
}
