//! From a problem's name to the commands instantiated for its type.

use crate::args::{Command, ProblemCommand, SolveArgs};
use crate::commands::{answer, batch, make, solve};
use crate::console::{Status, print};
use anyhow::{Context, Result};
use clap::{Args, builder::PossibleValue};
use grid_core::{Bundle, Draw, Generate};
use grid_workbench::{CaseRecord, Summary};

/// One problem that `gridlab` knows.
pub struct Entry {
    name: &'static str,
    summary: &'static str,
    run: fn(&ProblemCommand) -> Result<Status>,
    pub(crate) parameter: &'static str,
    pub(crate) summarise: fn(&[CaseRecord]) -> Summary,
}

impl Entry {
    /// The entry for `P`.
    pub fn new<P: Generate + Draw + Bundle>() -> Entry {
        let run = |command: &ProblemCommand| match command {
            ProblemCommand::Gen(given) => make::inputs::<P>(&given.args),
            ProblemCommand::Solve(given) => solve::run::<P>(&given.args),
            ProblemCommand::Score(given) => answer::score::<P>(&given.args),
            ProblemCommand::Bound(given) => answer::bound::<P>(&given.args),
            ProblemCommand::Vis(given) => answer::vis::<P>(&given.args),
            ProblemCommand::Run(given) => batch::run::<P>(&given.args),
            ProblemCommand::Bundle(given) => make::submission::<P>(&given.args),
        };
        Entry {
            name: P::NAME,
            summary: P::SUMMARY,
            run,
            parameter: P::PARAMETER,
            summarise: Summary::new::<P>,
        }
    }

    pub(crate) fn possible_value(&self) -> PossibleValue {
        PossibleValue::new(self.name).help(self.summary)
    }

    pub(crate) fn find<'a>(problems: &'a [Entry], name: &str) -> Result<&'a Entry> {
        problems
            .iter()
            .find(|entry| entry.name == name)
            .with_context(|| format!("there is no problem {name:?}"))
    }
}

/// Carries out `command`; `grammar` is what it was parsed by.
pub(crate) fn dispatch(
    problems: &[Entry],
    command: &Command,
    mut grammar: clap::Command,
) -> Result<Status> {
    match command {
        Command::OnProblem(command) => (Entry::find(problems, command.problem())?.run)(command),
        Command::Report { runs, json } => batch::report(problems, runs, *json),
        Command::Compare { old, new, json } => batch::compare(problems, old, new, *json),
        Command::Completions { shell, problem } => {
            if let Some(problem) = problem {
                grammar = SolveArgs::augment_args(clap::Command::new(
                    Entry::find(problems, problem)?.name,
                ));
            }
            let (name, mut script) = (grammar.get_name().to_owned(), Vec::new());
            clap_complete::generate(*shell, &mut grammar, name, &mut script);
            print(String::from_utf8(script)?).map(|_| Status::Done)
        }
    }
}
