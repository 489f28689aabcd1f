//! This problem as the workbench sees it.

use crate::{Explanation, Input, Output, Rule};
use grid_core::{Bundle, Explain, Generate, Grid, InputError, Options, Problem};
use grid_core::{Score, Shape, Solution, Sources, Violation};
use std::time::Duration;

/// The type that stands for this problem in generic tools.
#[derive(Clone, Copy, Debug)]
pub struct Mountain;

impl Problem for Mountain {
    const NAME: &'static str = "mountain";
    const SUMMARY: &'static str =
        "Level a board of heights in the fewest moves (Chokudai Contest 001)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;
    const PARAMETER: &'static str = "blocks";
    const ORIGIN: usize = 1;

    type Input = Input;
    type Output = Output;
    type Rule = Rule;

    fn solve(input: &Input, options: &Options) -> Output {
        crate::solve_with(input, options)
    }

    fn solve_detailed(input: &Input, options: &Options) -> Solution<Output, Score> {
        crate::solve_detailed(input, options).map_score(Score::Points)
    }

    fn improve(
        input: &Input,
        start: Output,
        options: &Options,
    ) -> Result<Solution<Output, Score>, Violation<Rule>> {
        Ok(crate::improve(input, &start, options)?.map_score(Score::Points))
    }

    fn score(input: &Input, output: &Output) -> Result<Score, Violation<Rule>> {
        crate::score(input, output).map(Score::Points)
    }

    fn bound(input: &Input) -> Score {
        Score::Points(crate::bound(input))
    }

    fn least_points(input: &Input) -> i64 {
        crate::score::points(input.blocks())
    }

    fn parameter(input: &Input) -> f64 {
        input.blocks() as f64
    }

    fn longest_answer(input: &Input) -> usize {
        input.blocks()
    }

    fn caution(input: &Input) -> Option<String> {
        let (rows, cols) = (input.heights().rows(), input.heights().cols());
        (rows != cols)
            .then(|| format!("the board is {rows} x {cols}, not square: is a row missing?"))
    }
}

impl Generate for Mountain {
    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }
}

impl Explain for Mountain {
    type Explanation = Explanation;

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        let heights = explanation.heights_after(steps)?;
        Some(Grid::from_fn(heights.rows(), heights.cols(), |pos| heights[pos].into()))
    }
}

impl Bundle for Mountain {
    const SOURCE_LIMIT: usize = 512 << 10;
    const SOURCES: &'static [Sources] = &[
        grid_core::sources![
            "bound/certificate.rs",
            "bound/cuts.rs",
            "bound/mod.rs",
            "explanation.rs",
            "input.rs",
            "lib.rs",
            "output.rs",
            "relaxation/flow.rs",
            "relaxation/mod.rs",
            "relaxation/pdhg.rs",
            "relaxation/program.rs",
            "score.rs",
            "solver/coarse.rs",
            "solver/cost.rs",
            "solver/exact.rs",
            "solver/layers.rs",
            "solver/links/annealer.rs",
            "solver/links/chains.rs",
            "solver/links/ejection.rs",
            "solver/links/graph.rs",
            "solver/links/guide.rs",
            "solver/links/link_and_cut.rs",
            "solver/links/mod.rs",
            "solver/links/multi_run.rs",
            "solver/links/order/mod.rs",
            "solver/links/order/search.rs",
            "solver/links/refusals.rs",
            "solver/links/relink.rs",
            "solver/links/schedule.rs",
            "solver/links/single_run.rs",
            "solver/links/strips.rs",
            "solver/links/tables.rs",
            "solver/mod.rs",
            "solver/params.rs",
            "solver/path_cover/mod.rs",
            "solver/path_cover/play.rs",
            "solver/path_cover/splice.rs",
            "solver/path_cover/weights.rs",
            "solver/search.rs",
        ],
        grid_core::SOURCES,
    ];
}
