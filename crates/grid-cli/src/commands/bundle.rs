//! `gridlab bundle`: making a submission.

use crate::console::{Status, note};
use crate::flags::{OutArgs, seconds};
use anyhow::Result;
use clap::Args;
use grid_bundle::{bundle, bundle_solver};
use grid_core::Tools;
use grid_workbench::read_text;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The share of the contest's limit that a bundle uses. The rest is for printing on a slower judge.
const BUNDLE_SHARE: f64 = 0.9;

#[derive(Args)]
pub struct BundleArgs {
    /// Seconds that the solver takes [default: 90% of the contest's, for a slower judge]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Bundle this program of yours, with the libraries and the parts of our crates that it uses
    #[arg(long, value_name = "FILE.rs", conflicts_with = "time_limit")]
    main: Option<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
}

pub fn run<P: Tools>(args: &BundleArgs) -> Result<Status> {
    let time_limit = args.time_limit.unwrap_or(P::TIME_LIMIT.mul_f64(BUNDLE_SHARE));
    let read = |path: &Path| args.out.check(path).and_then(|()| read_text(path));
    let bundle = match &args.main {
        Some(path) => {
            let bundle = bundle::<P>(path, &read)?;
            bundle.unchecked.inspect(|obstacle| {
                note(format!("note: the bundle is not checked, and may not compile: {obstacle}"))
            });
            bundle.text
        }
        None => bundle_solver::<P>(time_limit)?,
    };
    args.out.write(bundle).map(|_| Status::Done)
}
