//! Commands and flags.

use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use grid_core::Shape;
use grid_workbench::Seeds;
use std::{ffi::OsString, path::PathBuf, time::Duration};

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
    OnProblem(ProblemCommand),
    /// Sum up the records of one or more runs as one
    #[command(after_help = "Example:\n  gridlab report runs/part-1 runs/part-2")]
    Report {
        /// Folders with records at any depth, or record files
        #[arg(required = true, value_name = "RUN_DIR")]
        runs: Vec<PathBuf>,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Compare two runs on the inputs that both have
    #[command(after_help = "Example:\n  gridlab compare runs/ice-001 runs/ice-002")]
    Compare {
        /// The run to compare against
        #[arg(value_name = "OLD_RUN_DIR")]
        old: PathBuf,
        /// The run whose wins and losses are counted
        #[arg(value_name = "NEW_RUN_DIR")]
        new: PathBuf,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gridlab completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
        /// Complete this problem's solver binary instead of gridlab
        problem: Option<String>,
    },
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
    /// Print the solver as one Rust file for a judge
    #[command(after_help = "Example:\n  gridlab bundle park --time-limit 8 > main.rs")]
    Bundle(For<BundleArgs>),
}

impl ProblemCommand {
    pub fn problem(&self) -> &str {
        match self {
            Self::Gen(For { problem, .. })
            | Self::Solve(For { problem, .. })
            | Self::Score(For { problem, .. })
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
pub(crate) struct SolveArgs {
    /// The input file [default: stdin]
    #[arg(default_value = "-", hide_default_value = true)]
    pub input: PathBuf,
    /// Wall-clock seconds, reading and printing included [default: the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count work instead of time, for a repeatable answer; 1000 is roughly a second
    #[arg(long, value_name = "N", conflicts_with = "time_limit")]
    pub effort: Option<u64>,
    /// Seed of the solver's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,
    /// Print only errors and the final score to stderr
    #[arg(long, short)]
    pub quiet: bool,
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

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["seed", "seeds", "seeds_file"])))]
pub(crate) struct GenArgs {
    /// A file with one seed a line; its inputs are numbered from 0
    pub seeds_file: Option<PathBuf>,
    /// One seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A range with both ends, or a file of seeds
    #[arg(long, value_name = "A-B")]
    pub seeds: Option<Seeds>,
    /// Write files named like 0000.txt here, instead of to stdout
    #[arg(long)]
    pub dir: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub(crate) struct ScoreArgs {
    /// The input file
    pub input: PathBuf,
    /// The answer file, or - for stdin
    pub output: PathBuf,
}

#[derive(Args)]
pub(crate) struct BoundArgs {
    /// The input file, or - for stdin
    pub input: PathBuf,
}

#[derive(Args)]
pub(crate) struct VisArgs {
    /// The input file
    pub input: PathBuf,
    /// The answer file
    pub output: Option<PathBuf>,
    /// The picture to write: FILE.html to play it, FILE.svg for a still
    #[arg(short, long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["seeds", "inputs"])))]
pub(crate) struct RunArgs {
    /// Generate the cases: a range with both ends, or a file of seeds
    #[arg(long, value_name = "A-B")]
    pub seeds: Option<Seeds>,
    /// Take every file in this folder as a case
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "density"])]
    pub inputs: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Cases to run at once [default: the physical cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub jobs: Option<u16>,
    /// Seconds after which a case is late [default: the contest's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// A new or empty folder for the run [default: the next of runs/PROBLEM-001, ...]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Also compute each case's gap to the bound
    #[arg(long)]
    pub bound: bool,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// A solver that reads stdin and writes stdout, with its arguments [default: the built-in one]
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct BundleArgs {
    /// Seconds that the solver takes [default: 90% of the contest's, for a slower judge]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    match text.parse() {
        Ok(seconds @ 0.001..=YEAR) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, such as 1.5, from a millisecond to a year"),
    }
}
