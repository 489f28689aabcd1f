//! Making inputs and submissions: `gen` and `bundle`.

use crate::args::{BundleArgs, GenArgs};
use crate::console::{Status, print};
use anyhow::{Context, Result};
use grid_core::{Bundle, Generate};
use grid_workbench::{Cases, Seeds, bundle};

/// The share of the contest's limit that a bundle uses. The rest is for printing on a slower judge.
const BUNDLE_SHARE: f64 = 0.9;

pub(crate) fn inputs<P: Generate>(args: &GenArgs) -> Result<Status> {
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

pub(crate) fn submission<P: Bundle>(args: &BundleArgs) -> Result<Status> {
    let time_limit = args.time_limit.unwrap_or(P::TIME_LIMIT.mul_f64(BUNDLE_SHARE));
    print(bundle::<P>(time_limit)?).map(|_| Status::Done)
}
