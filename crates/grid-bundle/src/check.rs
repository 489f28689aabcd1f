//! Type-checking a bundle with the user's own Cargo, offline and outside their project.

use crate::{cfg::TARGET, source::Source};
use anyhow::{Context, Result, bail};
use grid_core::tools::Judge;
use std::collections::BTreeSet;
use std::process::Command;

const CARGO_ARGUMENTS: &str =
    "rustc --offline --profile check -q --color never --message-format short";
/// The compiler's codes for an unknown import, path and crate.
const UNKNOWN_NAME_CODES: [&str; 3] = ["E0432", "E0433", "E0463"];

/// The judge's line of `[dependencies]` for the crate that code calls `name`.
pub(super) fn judges_crate(judge: &Judge, name: &str) -> Option<&'static str> {
    let has_name =
        |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| key.replace('-', "_") == name);
    judge.dependencies.lines().find(has_name)
}

/// Fails with the compiler's first error, unless the bundle builds under some edition that the judge may have.
/// Returns why it could not be checked, if it could not.
pub(super) fn check(bundle: &Source, judge: &Judge) -> Result<Option<String>> {
    let mut first_error = None;
    for edition in judge.editions {
        match first_error_in(&bundle.text, judge, edition) {
            Ok(None) => return Ok(None),
            Ok(error) => first_error = first_error.or(error),
            Err(obstacle) => return Ok(Some(format!("{obstacle:#}"))),
        }
    }
    let (line, message) = first_error.expect("a judge has an edition");
    bail!("{}: the judge could not compile this: {message}", bundle.locate(line))
}

/// The line and the text of the first error. The build starts without dependencies and gets those that the
/// compiler misses, since few users have all of the judge's crates.
fn first_error_in(text: &str, judge: &Judge, edition: &str) -> Result<Option<(usize, String)>> {
    let folder = tempfile::Builder::new().prefix("bundle-").tempdir()?;
    std::fs::write(folder.path().join("main.rs"), text)?;
    // The name is unique, or Cargo could take another bundle's check for this one's.
    let name = folder.path().file_name().unwrap_or_default().display();
    let (mut dependencies, mut target) = (BTreeSet::new(), Some(TARGET));
    loop {
        let manifest = format!(
            "[workspace]\n[package]\nname = '{name}'\nedition = '{edition}'\n[[bin]]\nname = 'main'\npath = 'main.rs'\n\
            [profile.dev]\ndebug-assertions = false\nincremental = false\n[dependencies]\n{}",
            Vec::from_iter(dependencies.clone()).join("\n")
        );
        std::fs::write(folder.path().join("Cargo.toml"), manifest)?;
        // Dependencies take seconds to check, so they are kept for the next time.
        let cache = dirs::cache_dir().filter(|_| !dependencies.is_empty());
        let target_dir = cache.unwrap_or(folder.path().into()).join("gridlab/bundles");
        let mut cargo = Command::new("cargo");
        cargo.args(CARGO_ARGUMENTS.split(' ')).arg("--target-dir").arg(target_dir);
        cargo.args(target.map(|target| format!("--target={target}"))).args(["--", "-Awarnings"]);
        cargo.args(judge.cfg_options.iter().map(|option| format!("--cfg={option}")));
        let ran = cargo.current_dir(&folder).output().context("cannot run cargo")?;
        if ran.status.success() {
            return Ok(None);
        }

        let log = String::from_utf8_lossy(&ran.stderr);
        let is_unknown_name =
            |line: &&str| UNKNOWN_NAME_CODES.iter().any(|code| line.contains(code));
        let quoted =
            log.lines().filter(is_unknown_name).flat_map(|line| line.split('`').skip(1).step_by(2));
        let unknown = Vec::from_iter(quoted.filter_map(|path| path.split("::").next()));
        let dependency_count = dependencies.len();
        dependencies.extend(unknown.iter().filter_map(|name| judges_crate(judge, name)));
        // Without `std` for the judge's target, the user's own target must do.
        let lacks_target = log.contains("can't find crate for `std`") && target.take().is_some();
        if dependencies.len() == dependency_count && !lacks_target {
            let cargos_error = log.lines().find_map(|line| line.strip_prefix("error: "));
            let error = log.lines().find_map(error_in_bundle).map(Some);
            return error.with_context(|| format!("cargo says: {}", cargos_error.unwrap_or(&log)));
        }
    }
}

/// Reads a line such as `main.rs:3:5: error[E0425]: ...`.
fn error_in_bundle(line: &str) -> Option<(usize, String)> {
    let (number, rest) = line.strip_prefix("main.rs:")?.split_once(':')?;
    Some((number.parse().ok()?, rest.split_once(": ")?.1.into()))
}
