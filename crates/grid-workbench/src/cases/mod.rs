//! Where the inputs of a batch come from: seeds, folders or files.

mod answers;
mod seeds;
mod shard;

pub use answers::Answers;
pub use seeds::Seeds;
pub use shard::Shard;

use crate::InFile;
use crate::record::name_order;
use crate::{read_input, write_whole};
use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_core::{Shape, Tools};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A file in a folder of inputs is taken for an answer if its name ends like this.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "answer", "out", "output"];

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
    fn from_file(path: PathBuf) -> Result<Case> {
        let name = path.file_name().unwrap_or_default();
        let file_name = name.to_str().with_context(|| format!("the name {name:?} is not Unicode"));
        Ok(Case { file_name: file_name.in_file(&path)?.into(), origin: Origin::File(path) })
    }

    /// Generates or reads the input.
    pub fn load<P: Tools>(&self) -> Result<P::Input> {
        match self.origin {
            Origin::Seed(seed, shape) => {
                P::generate(seed, &shape).map_err(|cause| anyhow!("seed {seed}: {cause}"))
            }
            Origin::File(ref path) => Ok(read_input::<P>(path)?.0),
        }
    }

    /// Writes the input into `dir`, under a name like `0000.txt`, whole or not at all. Never replaces
    /// other text.
    pub fn save<P: Tools>(&self, dir: &Path) -> Result<()> {
        let (path, text) = (dir.join(&self.file_name), self.load::<P>()?.to_string());
        fs::create_dir_all(dir).in_file(dir)?;
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            Ok(_) => Err(anyhow!("{} exists and holds another input", path.display())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => write_whole(&path, text),
            Err(error) => Err(error).in_file(&path),
        }
    }

    fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        if let Origin::Seed(seed, _) = self.origin { Some(seed) } else { None }
    }
}

/// The inputs of a batch: at least one, each under its own name.
#[derive(Clone, Debug)]
pub struct Cases {
    /// In order.
    pub all: Vec<Case>,
    pub(crate) shard: Option<Shard>,
}

impl Cases {
    /// A generated case for each seed.
    pub fn from_seeds(seeds: &Seeds, shape: Shape) -> Result<Cases> {
        let case = |(number, seed)| Case {
            file_name: format!("{number:04}.txt"),
            origin: Origin::Seed(seed, shape),
        };
        let cases = Vec::from_iter(seeds.numbered()?.into_iter().map(case));
        ensure!(!cases.is_empty(), "the file of seeds holds no cases");
        Ok(Cases { all: cases, shard: None })
    }

    /// A case for each of `paths` that is a file, and for each file in the others that is not hidden, in
    /// order of name. Also returns the answers and the subfolders that were skipped.
    pub fn from_paths(paths: &[PathBuf]) -> Result<(Cases, Vec<PathBuf>)> {
        let (mut cases, mut skipped) = (Vec::new(), Vec::new());
        for path in paths {
            if fs::metadata(path).in_file(path)?.is_file() {
                cases.push(Case::from_file(path.clone())?);
                continue;
            }
            let earlier_count = cases.len();
            for entry in visible_entries(path)? {
                if entry.is_dir() || is_named_as_answer(&entry) {
                    skipped.push(entry);
                } else {
                    cases.push(Case::from_file(entry)?);
                }
            }
            ensure!(cases.len() > earlier_count, "{} holds no cases", path.display());
        }
        cases.sort_by(|a, b| name_order(&a.file_name).cmp(&name_order(&b.file_name)));
        if let Some(pair) = cases.windows(2).find(|pair| pair[0].file_name == pair[1].file_name) {
            let name = &pair[0].file_name;
            bail!("two inputs are called {name}, but each case needs a name of its own");
        }
        Ok((Cases { all: cases, shard: None }, skipped))
    }

    /// Only the cases of one shard, if it has any.
    pub fn shard(self, shard: Shard) -> Option<Cases> {
        // Shards beyond the number of cases are empty, so a report must not miss them.
        let (number, count) = (shard.number, shard.count.min(self.all.len()));
        let cases = Vec::from_iter(self.all.into_iter().skip(number - 1).step_by(count));
        (!cases.is_empty()).then_some(Cases { all: cases, shard: Some(Shard { number, count }) })
    }
}

/// What `dir` holds, in order, without hidden files, editors' backups and Windows' marks on downloads.
fn visible_entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |name: &str| {
        name.starts_with('.')
            || name.starts_with('#') && name.ends_with('#')
            || name.ends_with('~')
            || name.ends_with(":Zone.Identifier")
    };
    let mut entries: Vec<_> = fs::read_dir(dir).and_then(Iterator::collect).in_file(dir)?;
    entries.retain(|entry: &fs::DirEntry| !is_hidden(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn is_named_as_answer(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ANSWER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
