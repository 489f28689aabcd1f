//! The files that a run has kept of one case.

use crate::files::{read_answer, read_input, sha256};
use crate::run::case_files;
use crate::{CaseRecord, Error, Fault, Records};
use grid_core::Problem;
use std::path::{Path, PathBuf};

/// A case, and the folder of its run.
#[derive(Clone, Copy)]
pub(crate) struct StoredCase<'a> {
    pub record: &'a CaseRecord,
    pub folder: &'a Path,
}

impl Records {
    pub(crate) fn stored_cases(&self) -> impl Iterator<Item = StoredCase<'_>> {
        self.cases.iter().zip(&self.folders).map(|(record, folder)| StoredCase { record, folder })
    }
}

impl StoredCase<'_> {
    /// The paths of the input, the answer and the stderr. A record may be anyone's, so its case's name
    /// must not lead out of the folder.
    pub fn files(self) -> Result<[PathBuf; 3], Error> {
        let name = &self.record.case;
        if Path::new(name).file_name().is_none_or(|plain| plain != name.as_str()) {
            return Err(Error::Refused(format!(
                "{}: the case {name:?} is not a file's name",
                self.folder.display()
            )));
        }
        Ok(case_files(self.folder, name))
    }

    /// The input, if it is still the one that was run.
    pub fn input<P: Problem>(self) -> Result<P::Input, Error> {
        let [path, ..] = self.files()?;
        let input = read_input::<P>(&path)?;
        if sha256(&input.to_string()) != self.record.input_sha256 {
            return Err(Error::Refused(format!(
                "{} is not the input that was run",
                path.display()
            )));
        }
        Ok(input)
    }

    pub fn answer<P: Problem>(self, input: &P::Input) -> Result<Result<String, Fault>, Error> {
        let [_, path, _] = self.files()?;
        read_answer::<P>(input, &path)
    }
}
