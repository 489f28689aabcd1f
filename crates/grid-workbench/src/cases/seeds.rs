//! Seeds as users write them.

use crate::Error;
use crate::files::read_text;
use grid_core::text::Lines;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// More seeds than this in one go is taken for a typing mistake.
const MAX_SEEDS: u128 = 1_000_000;

/// Seeds as a user gives them: `7`, the range `0-99` with both ends, several of those as in
/// `3,7,10-19`, or the path of a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Seeds {
    /// The first and the last. Cases are named after their seeds.
    Range(u64, u64),
    /// A file with one seed a line. Cases are numbered from 0, as AtCoder's tools do.
    List(PathBuf),
    /// The first and the last of each of several ranges. Cases are named after their seeds.
    Ranges(Vec<(u64, u64)>),
}

impl FromStr for Seeds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Seeds, Error> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some((first.trim().parse().ok()?, last.trim().parse().ok()?))
        };
        let ranges: Option<Vec<(u64, u64)>> = text.split(',').map(range).collect();
        match ranges.as_deref() {
            Some(&[(first, last)]) => check(&[(first, last)]).map(|()| Seeds::Range(first, last)),
            _ if Path::new(text).exists() => Ok(Seeds::List(text.into())),
            Some(ranges) => check(ranges).map(|()| Seeds::Ranges(ranges.into())),
            None => Err(Error::Refused(
                "expected a range such as 0-99, a list such as 3,7,10-19, or a file of seeds"
                    .into(),
            )),
        }
    }
}

fn check(ranges: &[(u64, u64)]) -> Result<(), Error> {
    let mut sorted = ranges.to_vec();
    sorted.sort_unstable();
    let length = |&(first, last): &(u64, u64)| u128::from(last - first) + 1;
    let cause = if ranges.iter().any(|(first, last)| last < first) {
        "the range runs backwards".into()
    } else if ranges.iter().map(length).sum::<u128>() > MAX_SEEDS {
        format!("the limit is {MAX_SEEDS} seeds at a time")
    } else if let Some(pair) = sorted.windows(2).find(|pair| pair[1].0 <= pair[0].1) {
        format!("seed {} stands twice", pair[1].0)
    } else {
        return Ok(());
    };
    Err(Error::Refused(cause))
}

impl Seeds {
    /// The number that names each case, and its seed.
    pub(super) fn numbered(&self) -> Result<Vec<(u64, u64)>, Error> {
        let named_by_seed = |&(first, last): &(u64, u64)| (first..=last).map(|seed| (seed, seed));
        match self {
            Seeds::Range(first, last) => Ok(named_by_seed(&(*first, *last)).collect()),
            Seeds::Ranges(ranges) => {
                check(ranges).map(|()| ranges.iter().flat_map(named_by_seed).collect())
            }
            Seeds::List(path) => {
                let text = read_text(path)?;
                let seeds =
                    Lines::new(&text).zip(0..).map(|(line, number)| match line.text.parse() {
                        Ok(seed) => Ok((number, seed)),
                        Err(_) => Err(line.unexpected("one seed (a whole number)", line.text)),
                    });
                seeds.collect::<Result<_, _>>().map_err(Error::parse(path))
            }
        }
    }
}
