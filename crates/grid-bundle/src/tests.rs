//! Whole crates through the steps that save bytes.

use crate::{cfg::Cfg, flatten::flatten, minify::minify, package::Project, rename::rename};
use grid_core::Tools;
use std::process::Command;

/// A bundle keeps only a part of the crates, and a user's program can choose any part.
fn check<P: Tools>() {
    let dir = tempfile::tempdir().unwrap();
    let cfg = Cfg::of(&P::JUDGE);
    let crates = cfg.apply(flatten(P::SOURCES, &Project::default(), &cfg, &|_| Ok(None)).unwrap());
    std::fs::write(dir.path().join("all.rs"), minify(rename(&crates, &[]))).unwrap();
    let flags =
        "--edition 2021 --crate-type lib --emit metadata --error-format short -A warnings all.rs";
    let built = Command::new("rustc").args(flags.split(' ')).current_dir(&dir).output().unwrap();
    let errors = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success(), "is a name missing from `SHARED_WITH_STD`?\n{errors}");
}

#[test]
fn all_of_every_crate_builds_with_short_names() {
    check::<gamble_on_ice::Ice>();
    check::<mountain_game::Mountain>();
    check::<park_tour::Park>();
}
