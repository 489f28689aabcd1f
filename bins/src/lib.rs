//! The command line shared by this package's binaries. It is not an API for other crates.
#![doc(hidden)]

mod args;
mod commands;
mod console;
mod registry;
mod signals;
mod tables;

use args::Cli;
use clap::FromArgMatches;
use grid_core::Problem;
pub use registry::Entry;
use std::process::ExitCode;

/// The whole of a solver's binary.
pub fn solver_main<P: Problem>() -> ExitCode {
    let args = parse(args::solver_command(P::NAME, P::SUMMARY));
    console::finish(args.and_then(|args| commands::solve::run::<P>(&args)))
}

/// The whole of `gridlab`, for these problems.
pub fn workbench_main(problems: &[Entry]) -> ExitCode {
    let cli = parse::<Cli>(args::workbench_command(problems));
    console::finish(cli.and_then(|cli| registry::dispatch(problems, &cli.command)))
}

fn parse<T: FromArgMatches>(command: clap::Command) -> anyhow::Result<T> {
    Ok(T::from_arg_matches(&command.try_get_matches()?)?)
}
