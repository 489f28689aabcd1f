//! A solver's own figures: the lines such as `games = 4821` on its stderr.

use crate::record::LOG_END;
use serde_json::Number;
use std::collections::BTreeMap;

const MAX_FIGURES: usize = 16;
const MAX_NAME_LENGTH: usize = 32;

/// The last value of each of the names that were printed last. Only the end of stderr is read, because a
/// value in its start may have been replaced in the part that is not kept.
pub(super) fn figures(stderr: &[u8]) -> BTreeMap<String, Number> {
    let start = stderr.len().saturating_sub(LOG_END);
    let text = String::from_utf8_lossy(&stderr[start..]);
    let whole_lines = Vec::from_iter(text.split(['\n', '\r']).skip(usize::from(start > 0)));
    let mut values = BTreeMap::new();
    for (name, value) in whole_lines.into_iter().rev().filter_map(figure) {
        if values.len() < MAX_FIGURES {
            values.entry(name).or_insert(value);
        }
    }
    values.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}

/// JSON has no number for infinity or NaN. `Score = N` is left out, as every case has its score.
fn figure(line: &str) -> Option<(&str, Option<Number>)> {
    let (name, value) = line.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let decimal = Number::from_f64(value.parse().ok()?);
    (is_name && name.len() <= MAX_NAME_LENGTH && name != "Score")
        .then(|| (name, value.parse().ok().or(decimal)))
}
