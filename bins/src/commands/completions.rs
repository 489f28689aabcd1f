//! `gridlab completions`: a shell's completion script.

use crate::console::{Status, print};
use crate::{Entry, args};
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub(crate) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
    /// Complete this problem's solver binary instead of gridlab
    problem: Option<String>,
}

pub(crate) fn run(problems: &[Entry], args: &CompletionsArgs) -> Result<Status> {
    let mut command = match &args.problem {
        Some(name) => {
            let problem = Entry::find(problems, name)?;
            args::solver_command(problem.name, problem.summary)
        }
        None => args::workbench_command(problems),
    };
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    print(String::from_utf8(script)?).map(|_| Status::Done)
}
