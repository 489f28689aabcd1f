//! `gridlab gen`: making inputs.

use crate::args::ShapeArgs;
use crate::console::{Status, print};
use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use grid_core::Generate;
use grid_workbench::{Cases, Seeds};
use std::path::PathBuf;

#[derive(Args)]
#[command(group(ArgGroup::new("which").required(true).args(["seed", "seeds", "seeds_file"])))]
pub(crate) struct GenArgs {
    /// A file with one seed a line; its inputs are numbered from 0
    seeds_file: Option<PathBuf>,
    /// One seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A range with both ends, a list such as 3,7,10-19, or a file of seeds
    #[arg(long, value_name = "SEEDS")]
    seeds: Option<Seeds>,
    /// Write files named like 0000.txt here, instead of to stdout
    #[arg(long)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub(crate) fn run<P: Generate>(args: &GenArgs) -> Result<Status> {
    let seeds = (args.seed.map(|seed| Seeds::Range(seed, seed)))
        .or(args.seeds.clone())
        .or(args.seeds_file.clone().map(Seeds::List));
    for case in Cases::from_seeds(&seeds.context("no seed is given")?, args.shape.shape())?.all() {
        match &args.dir {
            Some(dir) => case.save::<P>(dir)?,
            None if print(case.load::<P>()?)? => {}
            None => break,
        }
    }
    Ok(Status::Done)
}
