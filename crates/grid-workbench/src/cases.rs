//! Where the inputs of a batch come from: seeds or a folder.

use crate::Error;
use crate::files::{read_input, read_text};
use grid_core::{Generate, Shape, text::Lines};
use std::path::{Path, PathBuf};
use std::{fs, io, str::FromStr};

/// More seeds than this in one go is taken for a typing mistake.
const MAX_SEEDS: u64 = 1_000_000;

/// Seeds as a user gives them: `7`, the range `0-99` with both ends, or the path of a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Seeds {
    /// The first and the last. Cases are named after their seeds.
    Range(u64, u64),
    /// A file with one seed a line. Cases are numbered from 0, as AtCoder's tools do.
    List(PathBuf),
}

impl FromStr for Seeds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Seeds, Error> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let cause = match (first.parse::<u64>(), last.parse::<u64>()) {
            (Ok(first), Ok(last)) if last < first => "the range runs backwards".into(),
            (Ok(first), Ok(last)) if last - first >= MAX_SEEDS => {
                format!("the limit is {MAX_SEEDS} seeds at a time")
            }
            (Ok(first), Ok(last)) => return Ok(Seeds::Range(first, last)),
            _ if Path::new(text).exists() => return Ok(Seeds::List(text.into())),
            _ => "expected a range such as 0-99, or a file of seeds".into(),
        };
        Err(Error::Refused(cause))
    }
}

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
    /// Generates or reads the input.
    pub fn load<P: Generate>(&self) -> Result<P::Input, Error> {
        match self.origin {
            Origin::Seed(seed, shape) => {
                P::generate(seed, &shape).map_err(|cause| Error::Generate { seed, cause })
            }
            Origin::File(ref path) => read_input::<P>(path),
        }
    }

    /// Writes the input into `dir`, under a name like `0000.txt`. Never replaces other text.
    pub fn save<P: Generate>(&self, dir: &Path) -> Result<(), Error> {
        let (path, text) = (dir.join(&self.file_name), self.load::<P>()?.to_string());
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        match fs::read(&path) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            Ok(_) => {
                Err(Error::Refused(format!("{} exists and holds another input", path.display())))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::write(&path, text).map_err(Error::io(&path))
            }
            Err(error) => Err(Error::io(&path)(error)),
        }
    }
}

/// The inputs of a batch: at least one, each under its own name.
#[derive(Clone, Debug)]
pub struct Cases(Vec<Case>);

impl Cases {
    /// A generated case for each seed.
    pub fn from_seeds(seeds: &Seeds, shape: Shape) -> Result<Cases, Error> {
        let case = |number: u64, seed| Case {
            file_name: format!("{number:04}.txt"),
            origin: Origin::Seed(seed, shape),
        };
        match seeds {
            Seeds::Range(first, last) => Cases::some(
                (*first..=*last).map(|seed| case(seed, seed)).collect(),
                Path::new("the range"),
            ),
            Seeds::List(path) => {
                let text = read_text(path)?;
                let cases =
                    Lines::new(&text).zip(0..).map(|(line, number)| match line.text.parse() {
                        Ok(seed) => Ok(case(number, seed)),
                        Err(_) => Err(line.unexpected("one seed (a whole number)", line.text)),
                    });
                Cases::some(cases.collect::<Result<_, _>>().map_err(Error::parse(path))?, path)
            }
        }
    }

    /// A case for each file in `dir` that is not hidden, in order of name.
    pub fn from_folder(dir: &Path) -> Result<Cases, Error> {
        let mut cases = Vec::new();
        for entry in fs::read_dir(dir).map_err(Error::io(dir))? {
            let entry = entry.map_err(Error::io(dir))?;
            let file_name = entry.file_name().into_string().map_err(|name| {
                Error::Refused(format!("{}: the name {name:?} is not Unicode", dir.display()))
            })?;
            if !file_name.starts_with('.') && !entry.path().is_dir() {
                cases.push(Case { file_name, origin: Origin::File(entry.path()) });
            }
        }
        cases.sort_by(|a, b| a.file_name.cmp(&b.file_name));
        Cases::some(cases, dir)
    }

    /// The cases in order.
    pub fn all(&self) -> &[Case] {
        &self.0
    }

    fn some(cases: Vec<Case>, source: &Path) -> Result<Cases, Error> {
        if cases.is_empty() {
            return Err(Error::Refused(format!("{} holds no cases", source.display())));
        }
        Ok(Cases(cases))
    }
}
