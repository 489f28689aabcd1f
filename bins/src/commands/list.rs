//! `gridlab list`: all the runs in a folder.

use super::warn;
use crate::console::{Status, print, printable_json};
use crate::tables;
use anyhow::Result;
use clap::Args;
use grid_workbench::Listing;
use std::path::PathBuf;

#[derive(Args)]
pub(crate) struct ListArgs {
    /// The folder that holds the runs
    #[arg(default_value = super::run::RUNS)]
    dir: PathBuf,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &ListArgs) -> Result<Status> {
    let listing = Listing::read(&args.dir)?;
    warn(&listing.cautions);
    let text = match args.json {
        true => printable_json(&serde_json::to_string_pretty(&listing.runs)?),
        false => tables::runs(&listing.runs),
    };
    print(text).map(|_| Status::Done)
}
