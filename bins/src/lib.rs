//! The command line shared by this package's binaries. It is not an API for other crates.
#![doc(hidden)]

mod args;
mod commands;
mod console;
mod registry;
mod tables;

use args::{Cli, SolveArgs};
use clap::{Args, CommandFactory, FromArgMatches};
use grid_core::Problem;
pub use registry::Entry;
use std::process::ExitCode;

/// The whole of a solver's binary.
pub fn solver_main<P: Problem>() -> ExitCode {
    let name = P::NAME;
    let command = SolveArgs::augment_args(clap::Command::new(name))
        .version(env!("CARGO_PKG_VERSION"))
        .about(P::SUMMARY)
        .after_help(format!(
            "Example:\n  gridlab gen {name} --seed 0 | {name} --time-limit 1 > answer.txt"
        ));
    console::finish(parse(command).and_then(|args| commands::solve::run::<P>(&args)))
}

/// The whole of `gridlab`, for these problems.
pub fn workbench_main(problems: &[Entry]) -> ExitCode {
    let names =
        clap::builder::PossibleValuesParser::new(problems.iter().map(Entry::possible_value));
    let command = Cli::command().mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| {
            if arg.get_id() == "problem" { arg.value_parser(names.clone()) } else { arg }
        })
    });
    console::finish(
        parse(command.clone())
            .and_then(|cli: Cli| registry::dispatch(problems, &cli.command, command)),
    )
}

fn parse<T: FromArgMatches>(command: clap::Command) -> anyhow::Result<T> {
    Ok(T::from_arg_matches(&command.try_get_matches()?)?)
}
