//! Writing a file whole or not at all.

use crate::InFile;
use anyhow::{Result, ensure};
use same_file::Handle;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use tempfile::NamedTempFile;

/// Refuses to write to `path` if that would fail, or would replace one of the files that are being read.
/// A command asks this before it does long work.
pub fn check_writable(path: &Path, sources: &[&Path]) -> Result<()> {
    let handle =
        |file: &Path| if file == Path::new("-") { Handle::stdin().ok() } else { handle_of(file) };
    let is_source = handle(path).is_some_and(|own| {
        sources.iter().filter_map(|source| handle(source)).any(|other| other == own)
    });
    ensure!(!is_source, "{}: this file is also being read, and would be lost", path.display());
    match file_behind(path).in_file(path)? {
        Some(file) if file.exists() => File::options().write(true).open(file).map(drop),
        Some(file) => draft_for(&file).map(drop),
        None => Ok(()),
    }
    .in_file(path)
}

/// Replaces the file at `path` only once all of `text` is on the disk, unless its folder forbids that.
/// A stream, such as a pipe or our own stdout, is added to.
pub fn write_whole(path: &Path, text: impl Display) -> Result<()> {
    write_whole_with(path, |file| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{text}").and_then(|()| writer.flush())
    })
}

pub(crate) fn write_whole_with(
    path: &Path,
    write_to: impl Fn(&File) -> io::Result<()>,
) -> Result<()> {
    let write = || {
        let mut own_streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        if let Some(stream) = handle_of(path).and_then(|file| own_streams.find(|own| *own == file))
        {
            return write_to(stream.as_file());
        }
        let Some(file) = file_behind(path)? else {
            return write_to(&File::options().append(true).open(path)?);
        };
        let write_synced = |file: &File| write_to(file).and_then(|()| file.sync_data());
        let replaced = draft_for(&file).and_then(|draft| {
            write_synced(draft.as_file())?;
            Ok(draft.into_temp_path().persist(&file)?)
        });
        use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
        match replaced.as_ref().map_err(io::Error::kind) {
            Err(PermissionDenied | ReadOnlyFilesystem | ResourceBusy) if file.exists() => {
                write_synced(&File::options().write(true).truncate(true).open(&file)?)
            }
            _ => replaced,
        }
    };
    write().in_file(path)
}

/// Returns only once the bytes are on the disk, where a power cut cannot take them.
pub(crate) fn write_synced(path: &Path, bytes: &[u8]) -> Result<()> {
    File::create(path)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()))
        .in_file(path)
}

/// Only a regular file has one, as opening a pipe would block or close it.
fn handle_of(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The place that any links at `path` lead to, even if nothing is there yet. There is none for a stream:
/// a device, a pipe, or an open descriptor such as `/dev/fd/3`.
pub(crate) fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() && !found.is_dir() => return Ok(None),
        // This also ends a loop of links.
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path).canonicalize()?;
    if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
        return Ok(None);
    }
    fs::read_link(&path).map_or(Ok(Some(path)), |next| file_behind(&folder.join(next)))
}

/// A hidden file that can take the place of `file`.
fn draft_for(file: &Path) -> io::Result<NamedTempFile> {
    // Made by `File`, it gets the usual permissions and not a temporary file's.
    let draft = tempfile::Builder::new()
        .make_in(file.parent().unwrap_or(file), |draft| File::create_new(draft))?;
    if file.exists() {
        // Opening it refuses a folder or a protected file, and changes nothing.
        let old = File::options().write(true).open(file)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    Ok(draft)
}
