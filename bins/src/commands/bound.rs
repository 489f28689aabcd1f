//! `gridlab bound`: the best score that one input allows.

use super::{read_input, score_lines};
use crate::console::{Status, print};
use anyhow::Result;
use clap::Args;
use grid_core::Problem;
use std::path::PathBuf;

#[derive(Args)]
pub(crate) struct BoundArgs {
    /// The input file, or - for stdin
    input: PathBuf,
}

pub(crate) fn run<P: Problem>(args: &BoundArgs) -> Result<Status> {
    let bound = P::bound(&read_input::<P>(&args.input, false)?);
    print(score_lines("Bound", bound).join("\n") + "\n").map(|_| Status::Done)
}
