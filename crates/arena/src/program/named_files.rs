//! The files that are part of a player: a change in one makes it another player.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use generals_files::FileError;

/// The extensions of code that an interpreter runs.
const SCRIPTS: [&str; 18] = [
    "bash", "cjs", "dll", "exs", "jar", "java", "jl", "js", "lua", "mjs", "php", "pl", "py", "pyz", "rb", "sh", "ts",
    "wasm",
];

/// The files that an outside bot's command names, as they were when the player was made.
///
/// The bot reads them itself for each game, so they are watched: no game counts that was played after one changed.
#[derive(Debug, Default)]
pub(crate) struct NamedFiles(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// By the word that names the file.
    files: BTreeMap<String, Named>,
    has_played: bool,
}

#[derive(Debug)]
struct Named {
    path: PathBuf,
    is_code: bool,
    stamp: Stamp,
    checksum: u32,
}

/// The length and the time of the last change. While they hold, the file need not be read again.
type Stamp = (u64, Option<SystemTime>);

impl NamedFiles {
    /// Reads each file, given with the word that names it. One that we cannot read, the bot cannot read either.
    pub(crate) fn read(files: impl IntoIterator<Item = (String, PathBuf)>) -> Self {
        let read = |(word, path): (String, PathBuf)| {
            let (stamp, checksum) = (stamp(&path).ok()?, file_checksum(&path).ok()?);
            Some((word, Named { is_code: is_code(&path), path, stamp, checksum }))
        };
        Self(Mutex::new(State { files: files.into_iter().filter_map(read).collect(), has_played: false }))
    }

    pub(crate) fn checksums(&self) -> BTreeMap<String, u32> {
        self.lock().files.iter().map(|(word, file)| (word.clone(), file.checksum)).collect()
    }

    /// Fails if a file has changed. Data that changes in the bot's very first game is its own output, such as a log.
    pub(crate) fn check_after_game(&self) -> Result<(), FileError> {
        let State { files, has_played } = &mut *self.lock();
        if !std::mem::replace(has_played, true) {
            for (word, _) in files.extract_if(.., |_, file| !file.is_code && file.has_changed(true)) {
                tracing::warn!("{word:?} changed in the first game, so it is taken for a file that the bot writes");
            }
        }
        let cause = "it has changed since the run began, so later games would be another player's";
        let changed = files.values_mut().find_map(|file| file.has_changed(false).then_some(&file.path));
        changed.map_or(Ok(()), |path| Err(FileError::new(path, cause)))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Named {
    /// With `by_any_write`, even the same bytes written again are a change.
    fn has_changed(&mut self, by_any_write: bool) -> bool {
        match stamp(&self.path) {
            Ok(stamp) if stamp == self.stamp => false,
            Ok(stamp) if !by_any_write && file_checksum(&self.path).is_ok_and(|checksum| checksum == self.checksum) => {
                self.stamp = stamp;
                false
            }
            _ => true,
        }
    }
}

/// Whether the file is a script or a program.
pub(crate) fn is_code(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SCRIPTS.iter().any(|&script| extension.eq_ignore_ascii_case(script)) || is_executable(path)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

fn stamp(path: &Path) -> io::Result<Stamp> {
    fs::metadata(path).map(|file| (file.len(), file.modified().ok()))
}

pub(crate) fn file_checksum(path: &Path) -> io::Result<u32> {
    let mut summed = flate2::CrcWriter::new(io::sink());
    io::copy(&mut File::open(path)?, &mut summed)?;
    Ok(summed.crc().sum())
}
