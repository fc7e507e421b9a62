//! Locking and replacing a file, wherever links lead.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether `path` is a pipe, a device or this process's own output, none of which can be replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_own_output = || {
        let mut outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        Handle::from_path(path).is_ok_and(|file| outputs.any(|output| output == file))
    };
    fs::metadata(path).is_ok_and(|found| !found.is_dir() && (!found.is_file() || is_own_output()))
}

/// Whether both paths lead to one file.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Where the links at `path` lead, whether or not a file is there.
pub(crate) fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Opens or creates the file at `path` for appending, and tells whether this process now has it to itself.
pub(crate) fn open_locked(path: &Path) -> io::Result<(File, bool)> {
    loop {
        let file = File::options().create(true).append(true).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok((file, false)),
            // Its last holder replaced it between our opening and our locking.
            Ok(()) if !is_at(&file, path) => {}
            // A file system without locks is no reason not to play.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok((file, true)),
        }
    }
}

/// Whether `path` still names the open `file`.
pub(crate) fn is_at(file: &File, path: &Path) -> bool {
    let named = match Handle::from_path(path) {
        Ok(named) => named,
        Err(error) => return error.kind() != io::ErrorKind::NotFound,
    };
    file.try_clone().and_then(Handle::from_file).map_or(true, |open| open == named)
}

/// A new file beside `target`, which is removed unless it takes that one's place.
pub(crate) fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let create = |draft: &Path| File::options().create_new(true).append(true).open(draft);
    tempfile::Builder::new().prefix(".").suffix(".partial").make_in(target.with_file_name("."), create)
}

/// Puts a file of `bytes` in the place of `target`, which is no link, and returns it locked. A failure keeps the old one.
pub(crate) fn replace(target: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut draft = draft_for(target)?;
    _ = draft.as_file().try_lock();
    let old = fs::metadata(target).ok();
    if let Some(old) = &old {
        // Some file systems have no permissions to keep.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    if old.is_some_and(|old| old.len() > 0) {
        // Else a power cut could leave neither the old contents nor the new.
        draft.as_file().sync_data()?;
    }
    Ok(draft.persist(target)?)
}
