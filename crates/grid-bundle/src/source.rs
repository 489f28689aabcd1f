//! Text that remembers which file and line each of its lines comes from.

use proc_macro2::Span;
use std::{ops::Range, path::Path, rc::Rc};

#[derive(Clone, Default)]
pub(super) struct Source {
    pub text: String,
    /// For each line end, the file and the number of its line, unless the bundler wrote it.
    origins: Vec<Option<(Rc<Path>, usize)>>,
}

/// Ranges of bytes, each with what replaces it.
#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, Source)>);

impl Edits {
    pub fn replace(&mut self, old: Span, new: impl Into<Source>) {
        self.0.push((old.byte_range(), new.into()));
    }

    pub fn insert(&mut self, place: usize, new: impl Into<Source>) {
        self.0.push((place..place, new.into()));
    }
}

impl<T: AsRef<str>> From<T> for Source {
    fn from(text: T) -> Source {
        Source { text: text.as_ref().into(), origins: vec![None; line_ends(text.as_ref())] }
    }
}

impl Source {
    pub fn of_file(path: &Path, text: &str) -> Source {
        let text = format!("{}\n", text.strip_suffix('\n').unwrap_or(text));
        let path: Rc<Path> = path.into();
        let origins = (1..=line_ends(&text)).map(|line| Some((path.clone(), line))).collect();
        Source { text, origins }
    }

    /// The start of a message about this line of the text.
    pub fn locate(&self, line: usize) -> String {
        match self.origins.get(line.saturating_sub(1)) {
            Some(Some((path, line))) => format!("{}: line {line}", path.display()),
            _ => format!("the bundle: line {line}"),
        }
    }

    pub fn then(mut self, more: impl Into<Source>) -> Source {
        let more = more.into();
        self.text += &more.text;
        self.origins.extend(more.origins);
        self
    }

    /// An edit that starts inside another is not made.
    pub fn edited(&self, mut edits: Edits) -> Source {
        edits.insert(self.text.len(), "");
        edits.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut done, mut line) = (Source::default(), 0, 0);
        for (range, mut new) in edits.0 {
            let Some(kept) = self.text.get(done..range.start) else { continue };
            result.text += kept;
            result.origins.extend_from_slice(&self.origins[line..][..line_ends(kept)]);
            line += line_ends(&self.text[done..range.end]);
            // The line that is being edited now ends at the first line end of the new text.
            if let (Some(first @ None), Some(own)) =
                (new.origins.first_mut(), self.origins.get(line))
            {
                first.clone_from(own);
            }
            (result, done) = (result.then(new), range.end);
        }
        result
    }
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}
