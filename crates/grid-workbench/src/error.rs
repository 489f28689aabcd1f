//! The workbench's errors. An illegal answer is a `Fault` instead.

use grid_core::{InputError, ParseError};
use std::{io, path::Path};

/// A failure of the workbench. Each prints as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written.
    #[error("{file}: {cause}")]
    Io {
        /// The file.
        file: String,
        /// The system's error.
        cause: io::Error,
    },
    /// A file's text is not what it should be.
    #[error("{file}: {cause}")]
    Parse {
        /// The file.
        file: String,
        /// The line and the cause.
        cause: ParseError,
    },
    /// The generator cannot make the input that was asked for.
    #[error("seed {seed}: {cause}")]
    Generate {
        /// The seed.
        seed: u64,
        /// Why the board is refused.
        cause: InputError,
    },
    /// A request cannot be carried out as it stands.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { file: path.display().to_string(), cause }
    }

    pub(crate) fn parse(path: &Path) -> impl Fn(ParseError) -> Error {
        move |cause| Error::Parse { file: path.display().to_string(), cause }
    }
}
