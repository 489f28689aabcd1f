//! Certificates as files, which are compressed by gzip.

use crate::{InFile, files::open, writing::write_whole_with};
use anyhow::{Result, anyhow, bail};
use flate2::{Compression, read::GzEncoder, read::MultiGzDecoder};
use grid_core::tools::Certificate;
use grid_core::{Score, Tools};
use std::io::{Read, Write};
use std::path::Path;

/// From 0 to 9. A higher level takes several times as long, and saves little.
const GZIP_LEVEL: u32 = 4;
/// Compressed data can be of any length and still hold no text, so it needs a limit of its own.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 28;

/// A bound, with a certificate that the checker has accepted.
pub struct Certified {
    /// The bound.
    pub bound: Score,
    /// What the certificate proves, which may be weaker.
    pub checked_bound: Score,
    /// What the bound rests on, if the two differ.
    pub rests_on: &'static str,
    pub(crate) gzip: Vec<u8>,
}

impl Certified {
    /// Computes the bound, and tells `on_progress` now and then what share is done.
    pub fn new<P: Tools>(input: &P::Input, on_progress: &dyn Fn(f64)) -> Result<Certified> {
        let Certificate { bound, text, rests_on } = P::certify(input, on_progress);
        let checked_bound = P::verify(input, &mut text.as_bytes())
            .map_err(|cause| anyhow!("the checker refuses our own certificate: {cause}"))?;
        let mut gzip = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::new(GZIP_LEVEL)).read_to_end(&mut gzip)?;
        Ok(Certified { bound, checked_bound, rests_on, gzip })
    }

    /// Writes the certificate, whole or not at all.
    pub fn write(&self, path: &Path) -> Result<()> {
        write_whole_with(path, |mut file| file.write_all(&self.gzip))
    }
}

/// The bound that the checker finds from the certificate at `path`, which is unpacked as it is read.
pub fn check_certificate<P: Tools>(input: &P::Input, path: &Path) -> Result<Score> {
    let mut text = MultiGzDecoder::new(open(path).in_file(path)?.take(MAX_FILE_BYTES));
    if text.header().is_none() {
        bail!("{}: a certificate must be a gzipped file, and this is not one", path.display());
    }
    P::verify(input, &mut text).in_file(path)
}
