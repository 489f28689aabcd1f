//! The list of commands.

use crate::commands::{
    best::BestArgs, bound::BoundArgs, bundle::BundleArgs, compare::CompareArgs,
    explain::ExplainArgs, generate::GenArgs, list::ListArgs, report::ReportArgs, run::RunArgs,
    score::ScoreArgs, solve::SolveArgs, verify::VerifyArgs, vis::VisArgs,
};
use crate::flags::For;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

/// A problem's name and summary.
type About = (&'static str, &'static str);

/// The command line of a solver's own program.
pub fn solver_command((name, summary): About) -> clap::Command {
    let example = format!("gridlab gen {name} --seed 0 | {name} --time-limit 1 -o answer.txt");
    SolveArgs::augment_args(clap::Command::new(name))
        .version(env!("CARGO_PKG_VERSION"))
        .about(summary)
        .after_help(format!("Example:\n  {example}"))
}

/// The command line of `gridlab`, which takes the names of these problems.
pub fn workbench_command(problems: impl Iterator<Item = About>) -> clap::Command {
    let names = problems.map(|(name, summary)| PossibleValue::new(name).help(summary));
    let names = PossibleValuesParser::new(names);
    Command::command().mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| {
            if arg.get_id() == "problem" { arg.value_parser(names.clone()) } else { arg }
        })
    })
}

/// Solve, score, bound and draw the inputs of three grid contest problems, and compare solvers on them
#[derive(Parser)]
#[command(name = "gridlab", version)]
#[command(after_help = "Example:\n  gridlab run ice --seeds 0-9 --bound")]
pub enum Command {
    #[command(flatten)]
    OnProblem(Box<ProblemCommand>),
    /// Print the cases and the summary of a run, or of several runs taken together
    #[command(
        after_help = "Examples:\n  gridlab report runs/part-1 runs/part-2\n  gridlab report runs/ice-001 --html run.html\n  gridlab report runs/park-001 --verify"
    )]
    Report(ReportArgs),
    /// Compare two runs on the inputs that both have
    #[command(after_help = "Example:\n  gridlab compare runs/ice-001 runs/ice-002")]
    Compare(CompareArgs),
    /// List runs in one table, with their scores relative to the best
    #[command(after_help = "Examples:\n  gridlab list\n  gridlab list runs other-runs --csv")]
    List(ListArgs),
    /// Gather the best legal answer to each input into a new run
    #[command(
        after_help = "Example:\n  gridlab best runs/ice-001 runs/ice-002 --out runs/ice-best"
    )]
    Best(BestArgs),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gridlab completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
        /// Complete this problem's own program instead of gridlab
        problem: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum ProblemCommand {
    /// Generate random inputs like the contest's
    #[command(
        after_help = "Examples:\n  gridlab gen ice --seed 7\n  gridlab gen park --seeds 0-9 --size 200 --dir in"
    )]
    Gen(For<GenArgs>),
    /// Solve one input, as the problem's own program does
    #[command(
        after_help = "Example:\n  gridlab solve mountain input.txt --time-limit 2 -o answer.txt"
    )]
    Solve(For<SolveArgs>),
    /// Score an answer, or name the rule that it breaks
    #[command(after_help = "Example:\n  gridlab score ice input.txt answer.txt")]
    Score(For<ScoreArgs>),
    /// Show where an answer's points go
    #[command(
        after_help = "Examples:\n  gridlab explain mountain input.txt answer.txt\n  gridlab explain ice input.txt answer.txt --after 20 --json"
    )]
    Explain(For<ExplainArgs>),
    /// Print a score that no legal answer exceeds
    #[command(
        after_help = "Examples:\n  gridlab bound park input.txt\n  gridlab bound mountain input.txt --certificate proof.gz"
    )]
    Bound(For<BoundArgs>),
    /// Check a bound's certificate with a small checker that shares no code with the solvers
    #[command(
        after_help = "Examples:\n  gridlab verify park input.txt proof.gz --answer answer.txt\n  gridlab verify ice input.txt"
    )]
    Verify(For<VerifyArgs>),
    /// Draw an input, and an answer to it
    #[command(after_help = "Example:\n  gridlab vis ice input.txt answer.txt -o answer.html")]
    Vis(For<VisArgs>),
    /// Run a solver on many inputs, and keep its answers and scores
    #[command(
        after_help = "Examples:\n  gridlab run ice --seeds 0-149 --bound\n  gridlab run park --inputs in --out runs/mine -- python3 mine.py\n  gridlab run mountain --inputs in --answers out"
    )]
    Run(For<RunArgs>),
    /// Print the built-in solver, or your own, as one Rust file for a contest's judge
    #[command(
        after_help = "Examples:\n  gridlab bundle park --time-limit 8 -o main.rs\n  gridlab bundle ice --main src/main.rs -o submission.rs"
    )]
    Bundle(For<BundleArgs>),
}
