//! The list of commands, and the flags that several of them share.

use crate::Entry;
use crate::commands::{
    best::BestArgs, bound::BoundArgs, bundle::BundleArgs, compare::CompareArgs,
    completions::CompletionsArgs, explain::ExplainArgs, generate::GenArgs, list::ListArgs,
    report::ReportArgs, run::RunArgs, score::ScoreArgs, solve::SolveArgs, vis::VisArgs,
};
use clap::{Args, CommandFactory, Parser, Subcommand, builder::PossibleValuesParser};
use grid_core::Shape;
use std::{path::PathBuf, time::Duration};

/// The command line of a solver's own binary.
pub(crate) fn solver_command(name: &'static str, summary: &'static str) -> clap::Command {
    let example = format!("gridlab gen {name} --seed 0 | {name} --time-limit 1 > answer.txt");
    SolveArgs::augment_args(clap::Command::new(name))
        .version(env!("CARGO_PKG_VERSION"))
        .about(summary)
        .after_help(format!("Example:\n  {example}"))
}

/// The command line of `gridlab`, which takes the names of these problems.
pub(crate) fn workbench_command(problems: &[Entry]) -> clap::Command {
    let names = PossibleValuesParser::new(problems.iter().map(Entry::possible_value));
    Cli::command().mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| {
            if arg.get_id() == "problem" { arg.value_parser(names.clone()) } else { arg }
        })
    })
}

/// Generate, solve, judge, compare and picture cases of three grid contest problems
#[derive(Parser)]
#[command(
    name = "gridlab",
    version,
    after_help = "Example:\n  gridlab run ice --seeds 0-9 --bound"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    OnProblem(Box<ProblemCommand>),
    /// Sum up the records of one or more runs as one
    #[command(
        after_help = "Examples:\n  gridlab report runs/part-1 runs/part-2\n  gridlab report runs/ice-001 --html run.html"
    )]
    Report(ReportArgs),
    /// Compare two runs on the inputs that both have
    #[command(after_help = "Example:\n  gridlab compare runs/ice-001 runs/ice-002")]
    Compare(CompareArgs),
    /// List the runs in a folder, each against the best known
    #[command(after_help = "Example:\n  gridlab list runs")]
    List(ListArgs),
    /// Gather the best legal answer to each input as a run of its own
    #[command(
        after_help = "Example:\n  gridlab best runs/ice-001 runs/ice-002 --out runs/ice-best"
    )]
    Best(BestArgs),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gridlab completions bash)")]
    Completions(CompletionsArgs),
}

#[derive(Subcommand)]
pub(crate) enum ProblemCommand {
    /// Generate inputs in the contest's distribution
    #[command(
        after_help = "Examples:\n  gridlab gen ice --seed 7\n  gridlab gen park --seeds 0-9 --size 200 --dir in"
    )]
    Gen(For<GenArgs>),
    /// Solve one case, as the problem's own binary does
    #[command(
        after_help = "Example:\n  gridlab solve mountain input.txt --time-limit 2 > answer.txt"
    )]
    Solve(For<SolveArgs>),
    /// Judge an answer
    #[command(after_help = "Example:\n  gridlab score ice input.txt answer.txt")]
    Score(For<ScoreArgs>),
    /// Show where an answer's points go
    #[command(
        after_help = "Examples:\n  gridlab explain mountain input.txt answer.txt\n  gridlab explain ice input.txt answer.txt --after 20 --json"
    )]
    Explain(For<ExplainArgs>),
    /// Print a score that no legal answer exceeds
    #[command(after_help = "Example:\n  gridlab bound park input.txt")]
    Bound(For<BoundArgs>),
    /// Draw an input, and an answer to it
    #[command(after_help = "Example:\n  gridlab vis ice input.txt answer.txt -o answer.html")]
    Vis(For<VisArgs>),
    /// Run a solver on many cases, and keep a record
    #[command(
        after_help = "Examples:\n  gridlab run ice --seeds 0-149 --bound\n  gridlab run park --inputs in --out runs/mine -- python3 mine.py"
    )]
    Run(For<RunArgs>),
    /// Print our solver, or your own program, as one Rust file for a judge
    #[command(
        after_help = "Examples:\n  gridlab bundle park --time-limit 8 > main.rs\n  gridlab bundle ice --main mine.rs > main.rs"
    )]
    Bundle(For<BundleArgs>),
}

impl ProblemCommand {
    pub fn problem(&self) -> &str {
        match self {
            Self::Gen(For { problem, .. })
            | Self::Solve(For { problem, .. })
            | Self::Score(For { problem, .. })
            | Self::Explain(For { problem, .. })
            | Self::Bound(For { problem, .. })
            | Self::Vis(For { problem, .. })
            | Self::Run(For { problem, .. })
            | Self::Bundle(For { problem, .. }) => problem,
        }
    }
}

#[derive(Args)]
pub(crate) struct For<T: Args> {
    /// The problem
    pub problem: String,
    #[command(flatten)]
    pub args: T,
}

#[derive(Args)]
pub(crate) struct ShapeArgs {
    /// The side of generated boards [default: the contest's]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The share of cells with a rock, a tree or a mountain, from 0 to 1 [default: the contest's]
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,
}

impl ShapeArgs {
    pub fn shape(&self) -> Shape {
        let shape = self.size.map_or(Shape::default(), |size| Shape::default().with_size(size));
        self.density.map_or(shape, |density| shape.with_density(density))
    }
}

/// Any other name is likelier a run or a record that was meant for another argument.
pub(crate) fn page_name(text: &str) -> Result<PathBuf, &'static str> {
    let name = text.to_ascii_lowercase();
    let is_page = name.ends_with(".html") || name.ends_with(".htm");
    is_page.then(|| text.into()).ok_or("the page's name must end in .html")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    match text.parse() {
        Ok(seconds @ 0.001..=YEAR) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, such as 1.5, from a millisecond to a year"),
    }
}
