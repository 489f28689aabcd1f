//! The command line of gridlab's programs: their flags, and what they print.

mod args;
mod commands;
mod console;
mod flags;
mod problem;
mod signals;
mod spreadsheet;
mod tables;
mod trace;

pub use problem::Commands;

use anyhow::{Context, Result};
use args::Command;
use clap::FromArgMatches;
use commands::{list, read_records, report, solve};
use console::{Status, print};
use grid_core::Problem;
use grid_workbench::{Mix, Records};
use problem::Task;
use std::{process::ExitCode, slice};

/// The whole of a solver's program.
pub fn solver_main<P: Problem>() -> ExitCode {
    let matches = args::solver_command((P::NAME, P::SUMMARY)).try_get_matches();
    let args = matches.and_then(|matches| FromArgMatches::from_arg_matches(&matches));
    console::finish(args.map_err(Into::into).and_then(|args| solve::run::<P>(&args)))
}

/// The whole of `gridlab`, for these problems.
pub fn workbench_main(problems: &[&dyn Commands]) -> ExitCode {
    console::finish(run_workbench(problems))
}

fn run_workbench(problems: &[&dyn Commands]) -> Result<Status> {
    let problem = |name: &str| {
        let found = problems.iter().find(|problem| problem.about().0 == name);
        found.with_context(|| format!("there is no problem {name:?}"))
    };
    let gridlab = args::workbench_command(problems.iter().map(|problem| problem.about()));
    let matches = gridlab.clone().try_get_matches()?;
    match &Command::from_arg_matches(&matches)? {
        Command::OnProblem(command) => {
            let name =
                matches.subcommand().and_then(|(_, flags)| flags.get_one::<String>("problem"));
            problem(name.expect("clap requires it"))?.run(Task::Named(command))
        }
        Command::Report(args) if args.is_only_csv() => {
            report::print_csv(&read_records(&args.runs, Mix::Problems)?)
        }
        Command::Report(args) => {
            let records = read_records(&args.runs, Mix::Cases)?;
            problem(records.problem())?.run(Task::Report(args, &records))
        }
        Command::Compare(args) => {
            let old = read_records(slice::from_ref(&args.old), Mix::Cases)?;
            let new = read_records(slice::from_ref(&args.new), Mix::Cases)?;
            problem(old.problem())?.run(Task::Compare(args, [&old, &new]))
        }
        Command::Best(args) => {
            let records = Records::read(&args.runs, Mix::Runs)?;
            problem(records.problem())?.run(Task::Best(args, &records))
        }
        Command::List(args) => list::run(args),
        Command::Completions { shell, problem: solver } => {
            let mut program = match solver {
                Some(name) => args::solver_command(problem(name)?.about()),
                None => gridlab,
            };
            let (name, mut script) = (program.get_name().to_owned(), Vec::new());
            clap_complete::generate(*shell, &mut program, name, &mut script);
            print(String::from_utf8(script)?).map(|_| Status::Done)
        }
    }
}
