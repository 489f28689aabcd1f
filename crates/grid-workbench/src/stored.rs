//! The files that a run has kept of one case.

use crate::certificates::{MAX_FILE_BYTES, check_certificate};
use crate::files::{answer_text, read_answer_bytes, read_bytes, read_input, sha256, sha256_of};
use crate::record::{LOG_END, case_files, certificate_file};
use crate::{CaseRecord, InFile, Records, judge};
use anyhow::{Result, bail, ensure};
use grid_core::{ParseError, Problem, Score, Tools};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A case, and the folder of its run.
#[derive(Clone, Copy)]
pub struct StoredCase<'a> {
    /// Its line in the record.
    pub record: &'a CaseRecord,
    /// The folder of that record.
    pub folder: &'a Path,
}

impl Records {
    /// Each case with its folder.
    pub fn stored_cases(&self) -> impl Iterator<Item = StoredCase<'_>> {
        self.cases.iter().zip(&self.folders).map(|(record, folder)| StoredCase { record, folder })
    }
}

impl StoredCase<'_> {
    /// A record may be anyone's, so its case's name must not lead out of the folder.
    fn name(&self) -> Result<&str> {
        let name = &self.record.case;
        if Path::new(name).file_name().is_none_or(|plain| plain != name.as_str()) {
            bail!("{}: the case {name:?} is not a file's name", self.folder.display());
        }
        Ok(name)
    }

    /// The paths of the input, the answer and the stderr.
    pub fn files(self) -> Result<[PathBuf; 3]> {
        Ok(case_files(self.folder, self.name()?))
    }

    pub(crate) fn certificate_file(self) -> Result<PathBuf> {
        Ok(certificate_file(self.folder, self.name()?))
    }

    /// The input, if it is still the one that was run.
    pub fn input<P: Problem>(self) -> Result<P::Input> {
        let [path, ..] = self.files()?;
        let (input, _) = read_input::<P>(&path)?;
        if sha256(input.to_string()) != self.record.input_sha256 {
            bail!("{} is not the input that was run", path.display());
        }
        Ok(input)
    }

    /// The text of the answer, or why it is not text, if it is still the one that was judged.
    pub fn answer<P: Problem>(self, input: &P::Input) -> Result<Result<String, ParseError>> {
        Ok(answer_text::<P>(input, &self.answer_bytes::<P>(input)?))
    }

    /// The same answer as it is stored.
    pub fn answer_bytes<P: Problem>(self, input: &P::Input) -> Result<Vec<u8>> {
        let [_, path, _] = self.files()?;
        let bytes = read_answer_bytes::<P>(input, &path)?;
        let has_its_score = |text: String| {
            judge::<P>(input, &text).is_ok_and(|score| score.points() == self.record.score)
        };
        let is_same = match &self.record.answer_sha256 {
            Some(hash) => *hash == sha256(&bytes),
            // Before format 3, only its score can tell.
            None => {
                !self.record.is_ok() || answer_text::<P>(input, &bytes).is_ok_and(has_its_score)
            }
        };
        ensure!(is_same, "{} is not the answer that was judged", path.display());
        Ok(bytes)
    }

    /// The path of the certificate, if it is still the one that was written.
    pub(crate) fn certificate(self) -> Result<PathBuf> {
        let path = self.certificate_file()?;
        let file = File::open(&path).in_file(&path)?;
        let hash = sha256_of(Ok(file.take(MAX_FILE_BYTES))).map(|hash| format!("{hash:x}"));
        let is_same = hash.is_some() && hash == self.record.certificate_sha256;
        ensure!(is_same, "{} is not the certificate that was written", path.display());
        Ok(path)
    }

    /// The bound that the checker finds, unless it needs a certificate and the record names none.
    pub(crate) fn checked_bound<P: Tools>(self, input: &P::Input) -> Result<Option<Score>> {
        if !P::NEEDS_CERTIFICATE {
            return P::verify(input, &mut io::empty()).map(Some).in_file(self.folder);
        }
        let check = |_| check_certificate::<P>(input, &self.certificate()?);
        self.record.certificate_sha256.as_ref().map(check).transpose()
    }

    /// The solver's stderr, as far as it is kept.
    pub fn stderr(self) -> Vec<u8> {
        self.files().and_then(|[.., log]| read_bytes(&log, 3 * LOG_END)).unwrap_or_default()
    }
}
