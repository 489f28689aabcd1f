//! Giving a finished case its bound. Each is computed afresh, as a stored one could be anyone's.

use super::process::POLL;
use crate::files::{sha256, sha256_of};
use crate::record::FORMAT;
use crate::{CaseRecord, Certified, InFile, StoredCase, meets_bound};
use anyhow::{Context, Result};
use grid_core::{Score, Tools};
use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, mpsc};

/// The hash of this very program, whose word an uncertified bound is.
static PROGRAM_SHA256: LazyLock<Option<String>> = LazyLock::new(|| {
    sha256_of(std::env::current_exe().and_then(File::open)).map(|hash| format!("{hash:x}"))
});

/// What a run adds to each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    /// No bound.
    None,
    /// The bound.
    Plain,
    /// The bound and its certificate.
    Certified,
}

impl Bounds {
    /// Adds what the case lacks, unless `stop` is set first.
    pub(super) fn add_to<P: Tools>(
        self,
        record: &mut CaseRecord,
        folder: &Path,
        stop: &AtomicBool,
    ) -> Result<()> {
        let stored = StoredCase { record, folder };
        let wants_file = self == Bounds::Certified && P::NEEDS_CERTIFICATE;
        let is_complete = record.bound.is_some() && (!wants_file || stored.certificate().is_ok());
        if self == Bounds::None || is_complete {
            return Ok(());
        }
        let input = Arc::new(stored.input::<P>()?);
        let own_input = input.clone();
        // If the checker needs no certificate, `report --verify` asks it about every bound.
        let compute = move || match wants_file || !P::NEEDS_CERTIFICATE {
            true => Certified::new::<P>(&own_input, &|_| {}).map(|own| (own.bound, Some(own))),
            false => Ok((P::bound(&own_input, &|_| {}), None)),
        };
        let Some((bound, certified)) = unless_stopped(compute, stop).transpose()? else {
            return Ok(());
        };

        let answer = stored.answer::<P>(&input)?.unwrap_or_default();
        let is_met =
            meets_bound::<P>(&input, &answer, bound).with_context(|| record.case.clone())?;
        let mut certificate_sha256 = None;
        if let Some(certified) = certified.as_ref().filter(|_| wants_file) {
            let path = stored.certificate_file()?;
            path.parent().map_or(Ok(()), fs::create_dir_all).in_file(&path)?;
            certified.write(&path)?;
            certificate_sha256 = Some(sha256(&certified.gzip));
        }
        let weaker = certified.map(|own| own.checked_bound).filter(|&checked| checked != bound);
        *record = CaseRecord {
            format: FORMAT,
            bound: Some(bound.points()),
            exact_bound: if let Score::Decimal(value) = bound { Some(value) } else { None },
            bound_by: PROGRAM_SHA256.clone(),
            certificate_sha256,
            certified_bound: weaker.map(Score::points),
            optimal: Some(record.is_ok() && is_met || record.is_proven()),
            ..record.clone()
        };
        Ok(())
    }
}

/// A bound can take a minute and cannot be interrupted, so on a stop its thread is left to end alone.
fn unless_stopped<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    stop: &AtomicBool,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    loop {
        match receiver.recv_timeout(50 * POLL) {
            Ok(result) => return Some(result),
            Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the bound has panicked"),
            Err(_) if stop.load(Ordering::Relaxed) => return None,
            Err(_) => {}
        }
    }
}
