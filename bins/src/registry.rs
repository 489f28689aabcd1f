//! From a problem's name to the commands instantiated for its type.

use crate::args::{Command, ProblemCommand};
use crate::commands::{
    best, bound, bundle, compare, completions, explain, generate, list, report, run, score, solve,
    vis,
};
use crate::console::Status;
use anyhow::{Context, Result, bail};
use clap::builder::PossibleValue;
use grid_core::{Bundle, Draw, Explain, Generate};
use grid_workbench::{Archive, CaseRecord, Error, Gathered, Records, Summary};
use grid_workbench::{REPLAY_BYTES, comparison_page, run_page};
use serde::Serialize;
use std::path::Path;

/// A command, instantiated for one problem.
type Handler<Args> = fn(&Args) -> Result<Status>;

/// One problem that `gridlab` knows.
pub struct Entry {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) parameter: &'static str,
    pub(crate) summarise: fn(&[CaseRecord]) -> Summary,
    pub(crate) gather_best: fn(&Archive, &Path) -> Result<Gathered, Error>,
    pub(crate) run_page: fn(&str, &Records) -> Result<String>,
    pub(crate) comparison_page: fn([(&str, &Records); 2]) -> Result<String>,
    generate: Handler<generate::GenArgs>,
    solve: Handler<solve::SolveArgs>,
    score: Handler<score::ScoreArgs>,
    explain: Handler<explain::ExplainArgs>,
    bound: Handler<bound::BoundArgs>,
    run: Handler<run::RunArgs>,
    vis: Handler<vis::VisArgs>,
    bundle: Handler<bundle::BundleArgs>,
}

impl Entry {
    /// The entry for `P`, with every command but `explain`.
    pub fn new<P: Generate + Draw + Bundle>() -> Entry {
        Entry::basic::<P>().with_vis::<P>().with_bundle::<P>()
    }

    /// The entry for `P`, with every command but `explain`, `vis` and `bundle`.
    pub fn basic<P: Generate>() -> Entry {
        Entry {
            name: P::NAME,
            summary: P::SUMMARY,
            parameter: P::PARAMETER,
            summarise: Summary::new::<P>,
            gather_best: Archive::gather_best::<P>,
            generate: generate::run::<P>,
            solve: solve::run::<P>,
            score: score::run::<P>,
            bound: bound::run::<P>,
            run: run::run::<P>,
            explain: |_| bail!("{} has no explanations", P::NAME),
            vis: |_| bail!("{} has no pictures", P::NAME),
            run_page: |_, _| bail!("{} has no pictures", P::NAME),
            comparison_page: |_| bail!("{} has no pictures", P::NAME),
            bundle: |_| bail!("{} has no bundle", P::NAME),
        }
    }

    /// Adds `explain` to the entry for `P`.
    pub fn with_explain<P: Explain<Explanation: Serialize>>(self) -> Entry {
        Entry { explain: explain::run::<P>, ..self }
    }

    /// Adds `vis` and `--html` to the entry for `P`.
    pub fn with_vis<P: Draw>(self) -> Entry {
        Entry {
            vis: vis::run::<P>,
            run_page: |name, records| Ok(run_page::<P>(name, records, REPLAY_BYTES)),
            comparison_page: |runs| Ok(comparison_page::<P>(runs, REPLAY_BYTES)?),
            ..self
        }
    }

    /// Adds `bundle` to the entry for `P`.
    pub fn with_bundle<P: Bundle>(self) -> Entry {
        Entry { bundle: bundle::run::<P>, ..self }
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

    fn dispatch(&self, command: &ProblemCommand) -> Result<Status> {
        match command {
            ProblemCommand::Gen(given) => (self.generate)(&given.args),
            ProblemCommand::Solve(given) => (self.solve)(&given.args),
            ProblemCommand::Score(given) => (self.score)(&given.args),
            ProblemCommand::Explain(given) => (self.explain)(&given.args),
            ProblemCommand::Bound(given) => (self.bound)(&given.args),
            ProblemCommand::Vis(given) => (self.vis)(&given.args),
            ProblemCommand::Run(given) => (self.run)(&given.args),
            ProblemCommand::Bundle(given) => (self.bundle)(&given.args),
        }
    }
}

/// Carries out `command`.
pub(crate) fn dispatch(problems: &[Entry], command: &Command) -> Result<Status> {
    match command {
        Command::OnProblem(command) => Entry::find(problems, command.problem())?.dispatch(command),
        Command::Report(args) => report::run(problems, args),
        Command::Compare(args) => compare::run(problems, args),
        Command::List(args) => list::run(args),
        Command::Best(args) => best::run(problems, args),
        Command::Completions(args) => completions::run(problems, args),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::args::Cli;
    use clap::Parser;

    #[test]
    fn a_problem_without_pictures_or_a_bundle_says_so_and_does_the_rest() {
        let problems = [Entry::basic::<park_tour::Park>()];
        let outcome = |words: &[&str]| {
            let cli = Cli::parse_from([&["gridlab"], words].concat());
            dispatch(&problems, &cli.command).map(drop).map_err(|error| error.to_string())
        };
        assert_eq!(
            outcome(&["vis", "park", "in", "-o", "a.svg"]),
            Err("park has no pictures".into())
        );
        assert_eq!(
            outcome(&["explain", "park", "in", "out"]),
            Err("park has no explanations".into())
        );
        assert_eq!(outcome(&["bundle", "park"]), Err("park has no bundle".into()));
        let dir = tempfile::tempdir().unwrap();
        let folder = dir.path().to_str().unwrap();
        assert_eq!(
            outcome(&["gen", "park", "--seed", "2", "--size", "9", "--dir", folder]),
            Ok(())
        );
        assert!(dir.path().join("0002.txt").exists());
    }
}
