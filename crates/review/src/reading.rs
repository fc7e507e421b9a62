//! Finding the games in files and folders, by content and not by name.

use std::fs;
use std::path::{Path, PathBuf};

use generals_arena::results;
use generals_files::{FileError, Source};
use generals_game::Release;
use generals_replay::Replay;

use crate::Report;

/// A file to read. One that was only found in a folder need not hold a game.
struct Entry {
    path: PathBuf,
    is_named: bool,
}

impl Report {
    /// Reads results files, replays of any format, and all such files in any folder among `paths`.
    ///
    /// # Errors
    ///
    /// At the first file among `paths` that is neither results nor a replay. One in a folder is
    /// [left out](Self::left_out) instead.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, FileError> {
        Self::read_under(paths, None)
    }

    /// As [`read`](Self::read), with the league's JSON taken to be of `release` if one is given.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn read_under(paths: &[impl AsRef<Path>], release: Option<Release>) -> Result<Self, FileError> {
        let mut report = Self::default();
        let mut entries = Vec::new();
        for path in paths {
            entries.extend(entries_at(path.as_ref())?);
        }
        let mut replays = Vec::new();
        for entry in &entries {
            match report.unless_left_out(entry, entry.open())? {
                Some((source, true)) => report.add_results(entry, &source)?,
                // A folder may hold more files than can be open at once, but a pipe cannot be opened again.
                Some((source, false)) => replays.push((entry, (!entry.path.is_file()).then_some(source))),
                None => {}
            }
        }
        // Results come first, as they know a game's times and faults and its replay does not.
        for (entry, source) in replays {
            let read = source.map_or_else(|| Replay::load(&entry.path), |source| Replay::read(&source));
            let Some(replay) = report.unless_left_out(entry, read)? else { continue };
            let replay = release.into_iter().fold(replay, Replay::under);
            report.warnings.extend(replay.warnings().iter().map(|warning| FileError::new(&entry.path, warning)));
            report.add_replay(&replay, &entry.path);
        }
        report.left_out.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(report)
    }

    /// What was in the folders and gave no game, each with the reason.
    pub fn left_out(&self) -> &[FileError] {
        &self.left_out
    }

    /// The [warnings](Replay::warnings) of the replays that were read.
    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    fn add_results(&mut self, entry: &Entry, source: &Source<'_>) -> Result<(), FileError> {
        let met_before = self.games() + self.repeats();
        results::read(source.lines()?, |settings, record| self.add_record(settings, &record))?;
        if !entry.is_named && self.games() + self.repeats() == met_before {
            self.left_out.push(source.error("it holds no game"));
        }
        Ok(())
    }

    fn unless_left_out<T>(&mut self, entry: &Entry, read: Result<T, FileError>) -> Result<Option<T>, FileError> {
        if entry.is_named { read.map(Some) } else { Ok(read.map_err(|error| self.left_out.push(error)).ok()) }
    }
}

/// Each file directly in `folder`, in the order of the names, with its replay or the reason that it has none.
///
/// # Errors
///
/// If the folder cannot be listed.
pub fn replays_in(
    folder: &Path,
) -> Result<impl ExactSizeIterator<Item = (PathBuf, Result<Replay, FileError>)>, FileError> {
    Ok(entries_at(folder)?.into_iter().map(|entry| {
        let replay = entry.source().and_then(|source| Replay::read(&source));
        (entry.path, replay)
    }))
}

impl Entry {
    /// The file, and whether it holds results.
    fn open(&self) -> Result<(Source<'_>, bool), FileError> {
        let source = self.source()?;
        let holds_results = results::holds_results(source.lines()?);
        Ok((source, holds_results))
    }

    fn source(&self) -> Result<Source<'_>, FileError> {
        // A pipe that lies in a folder may never be written to.
        if !self.is_named && !self.path.is_file() {
            return Err(FileError::new(
                &self.path,
                if self.path.is_dir() { "it is a folder" } else { "it is not a file" },
            ));
        }
        Source::open(&self.path)
    }
}

/// The file itself, or what a folder holds, in the order of the names.
fn entries_at(path: &Path) -> Result<Vec<Entry>, FileError> {
    if !path.is_dir() {
        return Ok(vec![Entry { path: path.to_owned(), is_named: true }]);
    }
    let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| FileError::new(path, error))?;
    paths.sort();
    Ok(paths.into_iter().map(|path| Entry { path, is_named: false }).collect())
}
