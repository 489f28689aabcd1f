//! Telling the answers in a folder from its inputs.

use crate::files::{read_input, read_text};
use grid_core::{Problem, text::Lines};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 4] = ["ans", "answer", "out", "output"];
/// An input that is cut off after its first lines is not to be taken for an answer.
const MIN_LINES: usize = 3;

/// Those of one folder's `files` that are answers.
pub(super) fn answers_among<P: Problem>(files: &[&Path]) -> HashSet<PathBuf> {
    let is_named_as_answer = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let others = files.iter().filter(|path| !is_named_as_answer(path));
    let input_stems: HashSet<_> = others.map(|path| path.file_stem()).collect();
    let is_answer = |path: &Path| {
        let is_input = || read_input::<P>(path).is_ok();
        if is_named_as_answer(path) {
            // A list of cells can also be a board of two columns.
            input_stems.contains(&path.file_stem()) || !is_input()
        } else {
            reads_as_answer::<P>(path) && !is_input()
        }
    };
    files.iter().filter(|path| is_answer(path)).map(PathBuf::from).collect()
}

/// Whether the file is an answer with one cell to a line.
fn reads_as_answer<P: Problem>(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| {
        let cell_lines = || Lines::new(&text).skip(P::HEADER_WORDS.min(1));
        cell_lines().all(|line| line.words().count() == 2)
            && cell_lines().count() >= MIN_LINES
            && text.parse::<P::Output>().is_ok()
    })
}
