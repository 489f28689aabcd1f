//! The crates of a program, and their features, as `cargo run --release` would build them.

use crate::cfg::Cfg;
use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package, Target, TargetKind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub(super) struct Crate {
    /// The file with its top module.
    pub root: PathBuf,
    pub features: BTreeSet<String>,
    /// For each library that it may use, the name that its code uses and the library's own.
    pub libraries: BTreeMap<String, String>,
}

/// A program, and by name the libraries that are on disk beside it: its package's and its path dependencies.
#[derive(Default)]
pub(super) struct Project {
    pub program: Crate,
    pub libraries: BTreeMap<String, Crate>,
}

impl Project {
    /// The file at `main` stands alone unless the nearest manifest has it as a target.
    pub fn find(main: &Path, cfg: &Cfg) -> Result<Project> {
        let mut resolver = Resolver { cfg, packages: Vec::new(), libraries: BTreeMap::new() };
        let mut program = Crate::default();
        let file = main.canonicalize().with_context(|| main.display().to_string())?;
        if let Some(folder) = file.ancestors().find(|folder| folder.join("Cargo.toml").exists()) {
            let package = resolver.package_in(folder)?;
            let is_main = |target: &&Target| is_same(target.src_path.as_ref(), &file);
            let target = package.iter().flat_map(|package| &package.targets).find(is_main);
            if let (Some(package), Some(target)) = (&package, target) {
                program = resolver.enable(package, vec!["default".into()], target.is_example())?;
                let own_library = library(package).map(|library| library.name.clone());
                program.libraries.extend(own_library.map(|name| (name.clone(), name)));
            }
        }
        Ok(Project {
            program: Crate { root: main.into(), ..program },
            libraries: resolver.libraries,
        })
    }
}

/// Cargo's own resolver would need the registry, and would write a lock file into the user's project.
struct Resolver<'a> {
    cfg: &'a Cfg,
    packages: Vec<Package>,
    libraries: BTreeMap<String, Crate>,
}

impl Resolver<'_> {
    /// There is none if the manifest in `folder` has only a workspace.
    fn package_in(&mut self, folder: &Path) -> Result<Option<Package>> {
        let manifest = folder.join("Cargo.toml");
        let is_wanted = |package: &Package| is_same(package.manifest_path.as_ref(), &manifest);
        if !self.packages.iter().any(is_wanted) {
            let mut cargo = MetadataCommand::new();
            // Inside the project, rustup would download the toolchain that the project pins.
            cargo.current_dir(std::env::temp_dir()).manifest_path(&manifest).no_deps();
            let metadata = cargo.exec().with_context(|| manifest.display().to_string())?;
            self.packages.extend(metadata.packages);
        }
        Ok(self.packages.iter().find(|package| is_wanted(package)).cloned())
    }

    /// Adds the `wanted` features to a package, and what follows from them to its path dependencies.
    fn enable(
        &mut self,
        package: &Package,
        wanted: Vec<String>,
        is_example: bool,
    ) -> Result<Crate> {
        let own_name = library(package).map(|library| &library.name);
        let earlier = own_name.and_then(|name| self.libraries.get(name)).cloned();
        let mut built = earlier.clone().unwrap_or_default();
        wanted.iter().for_each(|feature| add_feature(package, feature, &mut built.features));
        if earlier.is_some_and(|earlier| earlier.features == built.features) {
            return Ok(built);
        }
        for dependency in &package.dependencies {
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let is_used = (dependency.kind == DependencyKind::Normal
                || dependency.kind == DependencyKind::Development && is_example)
                && dependency.target.as_ref().is_none_or(|platform| self.cfg.includes(platform))
                && (!dependency.optional || built.features.contains(&format!("dep:{key}")));
            let Some(folder) = dependency.path.as_ref().filter(|_| is_used) else { continue };
            let Some(other) = self.package_in(folder.as_ref())? else { continue };
            let Some(Target { name, .. }) = library(&other) else { continue };
            self.enable(&other, features_asked_of(dependency, key, &built.features), false)?;
            let name_in_code = dependency.rename.as_ref().unwrap_or(name).replace('-', "_");
            built.libraries.insert(name_in_code, name.clone());
        }
        if let Some(library) = library(package) {
            built.root = library.src_path.clone().into();
            self.libraries.insert(library.name.clone(), built.clone());
        }
        Ok(built)
    }
}

/// Adds an entry of the manifest's `[features]`, and all that it turns on.
fn add_feature(package: &Package, entry: &str, enabled: &mut BTreeSet<String>) {
    if !enabled.insert(entry.into()) {
        return;
    }
    let mut implied = package.features.get(entry).cloned().unwrap_or_default();
    if let Some((key, _)) = entry.split_once('/').filter(|(key, _)| !key.ends_with('?')) {
        implied.push(format!("dep:{key}"));
        implied.extend(package.features.contains_key(key).then(|| key.into()));
    }
    implied.iter().for_each(|entry| add_feature(package, entry, enabled));
}

fn features_asked_of(
    dependency: &Dependency,
    key: &str,
    enabled: &BTreeSet<String>,
) -> Vec<String> {
    let passed_on = enabled.iter().filter_map(|entry| entry.split_once('/'));
    let passed_on = passed_on.filter(|(owner, _)| owner.trim_end_matches('?') == key);
    let mut features = dependency.features.clone();
    features.extend(passed_on.map(|(_, feature)| feature.into()));
    features.extend(dependency.uses_default_features.then(|| "default".into()));
    features
}

/// A procedural macro does not count, as it cannot be a module.
fn library(package: &Package) -> Option<&Target> {
    let is_library = |kind| matches!(kind, &TargetKind::Lib | &TargetKind::RLib);
    package.targets.iter().find(|target| target.kind.iter().any(is_library))
}

fn is_same(file: &Path, other: &Path) -> bool {
    same_file::is_same_file(file, other).unwrap_or(false)
}
