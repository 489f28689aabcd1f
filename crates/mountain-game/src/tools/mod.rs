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
pub struct Mountain;

impl Problem for Mountain {
    const NAME: &'static str = "mountain";
    const SUMMARY: &'static str =
        "Level a board of heights in the fewest moves (Chokudai Contest 001)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;
    const ORIGIN: usize = 1;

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
        input.blocks()
    }

    fn warning(input: &Input) -> Option<String> {
        let (rows, cols) = (input.heights().rows(), input.heights().cols());
        (rows != cols)
            .then(|| format!("the board is {rows} x {cols}, not square: is a row missing?"))
    }
}

impl Tools for Mountain {
    const PARAMETER: &'static str = "blocks";
    const JUDGE: Judge = Judge::ATCODER;
    const PLAYER: &'static str = include_str!("player.js");
    const SOURCES: &'static [Sources] = &[
        ("mountain_game", include_dir::include_dir!("$CARGO_MANIFEST_DIR/src")),
        grid_core::tools::SOURCES,
    ];

    type Explanation = Explanation;

    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }

    fn parameter(input: &Input) -> f64 {
        input.blocks() as f64
    }

    fn bound(input: &Input, _: &dyn Fn(f64)) -> Score {
        Score::Points(crate::bound(input))
    }

    fn certify(input: &Input, _: &dyn Fn(f64)) -> Certificate {
        certificate::certify(input)
    }

    fn verify(input: &Input, certificate: &mut dyn Read) -> Result<Score, String> {
        grid_check::mountain::most_points(certificate::board(input), certificate).map(Score::Points)
    }

    fn failure_score(input: &Input) -> Option<i64> {
        let worst_legal = crate::rules::points(input.blocks());
        (worst_legal < 0).then_some(worst_legal - 1)
    }

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        let heights = explanation.heights_after(steps)?;
        Some(Grid::from_fn(heights.rows(), heights.cols(), |pos| heights[pos].into()))
    }

    fn chart(input: &Input, explanation: &Explanation) -> Chart {
        chart::chart(input, explanation)
    }

    fn extent(input: &Input) -> (usize, usize) {
        (input.heights().rows(), input.heights().cols())
    }

    fn svg(input: &Input, cells: &[Pos], _: Option<&[Pos]>) -> (String, String) {
        picture::svg(input, cells)
    }

    fn fault_position(rule: &Rule) -> Option<Pos> {
        let (Rule::Outside(pos) | Rule::AlreadyLevel(pos) | Rule::NotLevelled(pos)) = rule;
        Some(*pos)
    }
}
