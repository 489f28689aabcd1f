//! This problem as the workbench sees it.

use crate::{Explanation, Input, Output, Rule};
use grid_core::{Bundle, Explain, Generate, Grid, InputError, Options, Problem};
use grid_core::{Score, Shape, Solution, Sources, Violation};
use std::time::Duration;

/// The type that stands for this problem in generic tools.
#[derive(Clone, Copy, Debug)]
pub struct Ice;

impl Problem for Ice {
    const NAME: &'static str = "ice";
    const SUMMARY: &'static str =
        "Order rock drops so that a sliding robot survives (AtCoder AHC050)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;
    const PARAMETER: &'static str = "rocks";
    const FAILURE_ZEROES_TOTAL: bool = true;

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

    fn parameter(input: &Input) -> f64 {
        input.rock_count() as f64
    }

    fn longest_answer(input: &Input) -> usize {
        input.free_count()
    }

    fn scoring_time(input: &Input) -> Duration {
        crate::solver::scoring_time(input)
    }
}

impl Generate for Ice {
    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }
}

impl Explain for Ice {
    type Explanation = Explanation;

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        explanation.distribution(steps)
    }
}

impl Bundle for Ice {
    const SOURCE_LIMIT: usize = 512 << 10;
    const SOURCES: &'static [Sources] = &[
        grid_core::sources![
            "bound.rs",
            "explanation.rs",
            "input.rs",
            "lib.rs",
            "output.rs",
            "score.rs",
            "solver/annealing.rs",
            "solver/attempt.rs",
            "solver/cost.rs",
            "solver/cutoff.rs",
            "solver/exact.rs",
            "solver/gain.rs",
            "solver/greedy.rs",
            "solver/herding.rs",
            "solver/kernel.rs",
            "solver/live.rs",
            "solver/markov.rs",
            "solver/mod.rs",
            "solver/opening.rs",
            "solver/order.rs",
            "solver/params.rs",
            "solver/portfolio.rs",
            "solver/race.rs",
            "solver/rink.rs",
            "solver/rollout.rs",
            "solver/scan.rs",
            "solver/shortlist.rs",
            "solver/subgame.rs",
            "solver/trap.rs",
            "solver/warm_start.rs",
        ],
        grid_core::SOURCES,
    ];
}
