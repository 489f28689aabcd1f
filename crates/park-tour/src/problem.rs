//! This problem as the workbench sees it.

use crate::relaxation::sides;
use crate::{Explanation, Input, Output, Rule};
use grid_core::{Bundle, Explain, Generate, Grid, InputError, Options, Problem};
use grid_core::{Score, Shape, Solution, Sources, Violation};
use std::time::Duration;

/// The type that stands for this problem in generic tools.
#[derive(Clone, Copy, Debug)]
pub struct Park;

impl Problem for Park {
    const NAME: &'static str = "park";
    const SUMMARY: &'static str =
        "Find the longest closed route through a park with trees (CodeChef KX)";
    const TIME_LIMIT: Duration = crate::TIME_LIMIT;
    const PARAMETER: &'static str = "trees (%)";
    const HEADER_WORDS: usize = 1;

    type Input = Input;
    type Output = Output;
    type Rule = Rule;

    fn solve(input: &Input, options: &Options) -> Output {
        crate::solve_with(input, options)
    }

    fn solve_detailed(input: &Input, options: &Options) -> Solution<Output, Score> {
        crate::solve_detailed(input, options).map_score(Score::Decimal)
    }

    fn improve(
        input: &Input,
        start: Output,
        options: &Options,
    ) -> Result<Solution<Output, Score>, Violation<Rule>> {
        Ok(crate::improve(input, &start, options)?.map_score(Score::Decimal))
    }

    fn score(input: &Input, output: &Output) -> Result<Score, Violation<Rule>> {
        crate::score(input, output).map(Score::Decimal)
    }

    fn bound(input: &Input) -> Score {
        Score::Decimal(crate::bound(input))
    }

    fn bound_with_progress(input: &Input, on_progress: &dyn Fn(f64)) -> Score {
        Score::Decimal(crate::bound::bound_with_progress(input, on_progress))
    }

    fn meets_bound(score: Score, bound: Score) -> bool {
        // The bound's turn is slightly too long, so this is the most that it gives for the same route.
        let overstatement = sides::score_of(sides::TURN, 1) / crate::score::length(0, 1);
        score.value() * (overstatement + 1e-12) >= bound.value()
    }

    fn least_solving_time(input: &Input) -> Duration {
        Duration::from_secs_f64(crate::solver::least_seconds(input))
    }

    fn parameter(input: &Input) -> f64 {
        100.0 * (1.0 - input.free_count() as f64 / input.trees().cells().len() as f64)
    }

    fn longest_answer(input: &Input) -> usize {
        2 * input.free_count()
    }
}

impl Generate for Park {
    fn generate(seed: u64, shape: &Shape) -> Result<Input, InputError> {
        crate::generate_with(seed, shape)
    }
}

impl Explain for Park {
    type Explanation = Explanation;

    fn explain(input: &Input, output: &Output) -> Result<Explanation, Violation<Rule>> {
        crate::explain(input, output)
    }

    fn board_after(explanation: &Explanation, steps: usize) -> Option<Grid<f64>> {
        explanation.lengths_after(steps)
    }
}

impl Bundle for Park {
    const SOURCE_LIMIT: usize = 50_000;
    const SOURCES: &'static [Sources] = &[
        grid_core::sources![
            "bound.rs",
            "explanation.rs",
            "input.rs",
            "lib.rs",
            "output.rs",
            "score.rs",
            "decomposition/merge.rs",
            "decomposition/mod.rs",
            "decomposition/outside.rs",
            "decomposition/params.rs",
            "decomposition/plan.rs",
            "decomposition/planner.rs",
            "decomposition/reduction.rs",
            "decomposition/sample.rs",
            "decomposition/search.rs",
            "decomposition/table.rs",
            "decomposition/tree.rs",
            "decomposition/window.rs",
            "relaxation/area.rs",
            "relaxation/branch.rs",
            "relaxation/components.rs",
            "relaxation/flaws.rs",
            "relaxation/free_border.rs",
            "relaxation/mod.rs",
            "relaxation/params.rs",
            "relaxation/ports.rs",
            "relaxation/prices.rs",
            "relaxation/pricing.rs",
            "relaxation/proof.rs",
            "relaxation/search.rs",
            "relaxation/sets.rs",
            "relaxation/sides.rs",
            "relaxation/window.rs",
            "solver/component.rs",
            "solver/cost.rs",
            "solver/faces.rs",
            "solver/mod.rs",
            "solver/narrow.rs",
            "solver/params.rs",
            "solver/parity.rs",
            "solver/state.rs",
            "solver/tiles.rs",
            "solver/tour.rs",
            "solver/warm_start.rs",
        ],
        grid_core::SOURCES,
        perfect_matching::SOURCES,
    ];
}
