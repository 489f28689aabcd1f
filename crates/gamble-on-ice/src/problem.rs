//! This problem as the workbench sees it.

use crate::{Input, Output, Rule};
use grid_core::{Bundle, Generate, InputError, Options, Problem, Score, Shape, Sources, Violation};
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
        // This is about three times what an idle core takes, in case the core is shared.
        Duration::from_nanos(11 * (input.free_count() as u64).pow(2) / 2)
    }
}

impl Generate for Ice {
    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }
}

impl Bundle for Ice {
    const SOURCE_LIMIT: usize = 512 << 10;
    const SOURCES: &'static [Sources] = &[
        grid_core::sources![
            "bound.rs",
            "input.rs",
            "lib.rs",
            "output.rs",
            "score.rs",
            "solver/attempt.rs",
            "solver/cost.rs",
            "solver/cutoff.rs",
            "solver/gain.rs",
            "solver/kernel.rs",
            "solver/live.rs",
            "solver/markov.rs",
            "solver/mod.rs",
            "solver/opening.rs",
            "solver/params.rs",
            "solver/race.rs",
            "solver/rink.rs",
            "solver/rollout.rs",
            "solver/scan.rs",
            "solver/search.rs",
            "solver/shortlist.rs",
            "solver/trap.rs",
        ],
        grid_core::SOURCES,
    ];
}
