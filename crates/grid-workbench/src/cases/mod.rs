//! Where the inputs of a batch come from: seeds, folders or files.

mod answers;
mod seeds;
mod shard;

pub use seeds::Seeds;
pub use shard::Shard;

use crate::Error;
use crate::files::{read_input, write_whole};
use crate::record::name_order;
use grid_core::{Generate, Problem, Shape};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// One input of a batch.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) file_name: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Seed(u64, Shape),
    File(PathBuf),
}

impl Case {
    fn from_file(path: PathBuf) -> Result<Case, Error> {
        let name = path.file_name().unwrap_or_default();
        let refusal =
            || Error::Refused(format!("{}: the name {name:?} is not Unicode", path.display()));
        Ok(Case {
            file_name: name.to_str().ok_or_else(refusal)?.into(),
            origin: Origin::File(path),
        })
    }

    /// Generates or reads the input.
    pub fn load<P: Generate>(&self) -> Result<P::Input, Error> {
        match self.origin {
            Origin::Seed(seed, shape) => {
                P::generate(seed, &shape).map_err(|cause| Error::Generate { seed, cause })
            }
            Origin::File(ref path) => read_input::<P>(path),
        }
    }

    /// Writes the input into `dir`, under a name like `0000.txt`, whole or not at all. Never replaces
    /// other text.
    pub fn save<P: Generate>(&self, dir: &Path) -> Result<(), Error> {
        let (path, text) = (dir.join(&self.file_name), self.load::<P>()?.to_string());
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            Ok(_) => {
                Err(Error::Refused(format!("{} exists and holds another input", path.display())))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                write_whole(&path, text.as_bytes())
            }
            Err(error) => Err(Error::io(&path)(error)),
        }
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        if let Origin::Seed(seed, _) = self.origin { Some(seed) } else { None }
    }

    fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }
}

/// The inputs of a batch: at least one, each under its own name.
#[derive(Clone, Debug)]
pub struct Cases {
    cases: Vec<Case>,
    pub(crate) shard: Option<Shard>,
}

impl Cases {
    /// A generated case for each seed.
    pub fn from_seeds(seeds: &Seeds, shape: Shape) -> Result<Cases, Error> {
        let case = |(number, seed)| Case {
            file_name: format!("{number:04}.txt"),
            origin: Origin::Seed(seed, shape),
        };
        let source = if let Seeds::List(path) = seeds { path } else { Path::new("the range") };
        Cases::some(seeds.numbered()?.into_iter().map(case).collect(), source)
    }

    /// A case for each file in `dir` that is not hidden, in order of name.
    pub fn from_folder(dir: &Path) -> Result<Cases, Error> {
        let mut cases = Vec::new();
        for entry in fs::read_dir(dir).map_err(Error::io(dir))? {
            let case = Case::from_file(entry.map_err(Error::io(dir))?.path())?;
            if !case.file_name.starts_with('.') && !case.path().is_some_and(Path::is_dir) {
                cases.push(case);
            }
        }
        sort_by_name(&mut cases);
        Cases::some(cases, dir)
    }

    /// The cases of each of `paths`, which is a file or a folder, in order of name. Also returns the
    /// files in those folders that were passed over as answers.
    pub fn from_paths<P: Problem>(paths: &[PathBuf]) -> Result<(Cases, Vec<PathBuf>), Error> {
        let (mut cases, mut passed_over) = (Vec::new(), Vec::new());
        for path in paths {
            let kind = fs::metadata(path).map_err(Error::io(path))?;
            if kind.is_file() {
                cases.push(Case::from_file(path.clone())?);
                continue;
            }
            let mut found = Cases::from_folder(path)?.cases;
            let answers =
                answers::answers_among::<P>(&Vec::from_iter(found.iter().filter_map(Case::path)));
            found.retain(|case| !case.path().is_some_and(|path| answers.contains(path)));
            cases.extend(Cases::some(found, path)?.cases);
            passed_over.extend(answers);
        }
        passed_over.sort();
        sort_by_name(&mut cases);
        if let Some(pair) = cases.windows(2).find(|pair| pair[0].file_name == pair[1].file_name) {
            let name = &pair[0].file_name;
            return Err(Error::Refused(format!(
                "two inputs are called {name}, but each case needs a name of its own"
            )));
        }
        Ok((Cases::some(cases, Path::new("the list"))?, passed_over))
    }

    /// Only the cases of one shard.
    pub fn shard(self, shard: Shard) -> Result<Cases, Error> {
        let Shard { number, count } = shard;
        let cases = self.cases.into_iter().skip(number - 1).step_by(count).collect();
        let cases = Cases::some(cases, Path::new(&format!("shard {number}/{count}")))?.cases;
        Ok(Cases { cases, shard: Some(shard) })
    }

    /// The cases in order.
    pub fn all(&self) -> &[Case] {
        &self.cases
    }

    fn some(cases: Vec<Case>, source: &Path) -> Result<Cases, Error> {
        if cases.is_empty() {
            return Err(Error::Refused(format!("{} holds no cases", source.display())));
        }
        Ok(Cases { cases, shard: None })
    }
}

fn sort_by_name(cases: &mut [Case]) {
    cases.sort_by(|a, b| name_order(&a.file_name).cmp(&name_order(&b.file_name)));
}
