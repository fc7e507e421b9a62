//! The results file: a line for each finished game, with the settings on every line so that files can be joined.

use std::borrow::Cow;
use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{GameRecord, Settings, describe_difference};
use crate::FileError;
use crate::files::{self, Header, Line, Lines};

const FORMAT: &str = "generals-result";
const VERSION: u64 = 1;
/// How every line that we write begins.
const OPENING: &[u8] = br#"{"format":"generals-result""#;

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    format: Cow<'a, str>,
    version: u64,
    settings: Cow<'a, Settings>,
    #[serde(flatten)]
    record: Cow<'a, GameRecord>,
}

/// How a results file ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tail {
    Clean,
    /// The last line is whole, but has no line break.
    Open,
    /// The last line was cut short, and is left out.
    Torn,
}

/// Whether the file at `path` is one of results, or could become one.
pub(crate) fn holds_results(path: &Path) -> Result<bool, FileError> {
    let mut lines = Lines::open(path)?;
    Ok(match lines.next() {
        None => true,
        Some(Ok(first)) if is_torn(&first) => lines.next().is_none(),
        Some(first) => first.and_then(|line| line.json::<Header>()).is_ok_and(|header| header.format == FORMAT),
    })
}

/// Hands each game in the file to `take`, which may refuse it with a cause.
pub(crate) fn read(
    path: &Path,
    mut take: impl FnMut(&Settings, GameRecord) -> Result<(), String>,
) -> Result<Tail, FileError> {
    let mut tail = Tail::Clean;
    let mut lines = Lines::open(path)?.peekable();
    while let Some(line) = lines.next().transpose()? {
        if lines.peek().is_none() && is_torn(&line) {
            tracing::warn!("{}", line.error("dropped this torn last line"));
            return Ok(Tail::Torn);
        }
        line.json::<Header>()?.expect(FORMAT, VERSION).map_err(|fault| line.error(fault))?;
        let Entry { settings, record, .. } = line.json()?;
        if !record.fits(&settings) {
            return Err(line.error("the seats, players and result of this game do not agree"));
        }
        take(&settings, record.into_owned()).map_err(|fault| line.error(fault))?;
        tail = if line.open_ended { Tail::Open } else { Tail::Clean };
    }
    Ok(tail)
}

/// Whether `line` is the start of one of ours. Anything else in its place may be somebody's work, and is not dropped.
fn is_torn(line: &Line<'_>) -> bool {
    let bytes = line.bytes();
    let stops_short = || serde_json::from_slice::<IgnoredAny>(bytes).is_err_and(|error| error.is_eof());
    bytes.iter().zip(OPENING).all(|(found, expected)| found == expected) && (line.broken_off || stops_short())
}

/// A results file that this process alone adds to.
#[derive(Debug)]
pub(super) struct ResultsFile {
    path: PathBuf,
    file: File,
    gzipped: bool,
}

impl ResultsFile {
    /// Opens or creates the file, and hands each game already in it to `take`. A file that is refused is not changed.
    pub(super) fn resume(
        path: &Path,
        settings: &Settings,
        mut take: impl FnMut(GameRecord),
    ) -> Result<Self, FileError> {
        let in_file = |error: io::Error| FileError::new(path, error);
        let file = lock(path).map_err(in_file)?;
        // A pipe or a terminal has no past to read.
        if !path.is_file() {
            return Ok(Self { path: path.to_owned(), file, gzipped: false });
        }
        let mut results = Self { path: path.to_owned(), file, gzipped: files::is_gzipped(path) };
        let tail = read(path, |stored, record| {
            if stored != settings {
                return Err(describe_difference(stored, settings));
            }
            take(record);
            Ok(())
        })?;
        match tail {
            Tail::Clean => {}
            Tail::Open => results.append(b"\n")?,
            Tail::Torn => results.drop_torn_line()?,
        }
        Ok(results)
    }

    pub(super) fn add(&mut self, settings: &Settings, record: &GameRecord) -> Result<(), FileError> {
        let (settings, record) = (Cow::Borrowed(settings), Cow::Borrowed(record));
        let entry = Entry { format: FORMAT.into(), version: VERSION, settings, record };
        let mut line = serde_json::to_vec(&entry).map_err(|error| FileError::new(&self.path, error))?;
        line.push(b'\n');
        self.append(&line)
    }

    /// One write, so that a kill tears at most the last line. A gzipped file takes each as a member of its own.
    fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = self.packed(bytes).and_then(|bytes| self.file.write_all(&bytes));
        written.map_err(|error| FileError::new(&self.path, error))
    }

    fn drop_torn_line(&mut self) -> Result<(), FileError> {
        let mut whole_lines = Vec::new();
        for line in Lines::open(&self.path)? {
            let line = line?;
            if !is_torn(&line) {
                whole_lines.extend(line.bytes().iter().chain(b"\n"));
            }
        }
        let replaced = self.packed(&whole_lines).and_then(|bytes| files::replace(&self.path.canonicalize()?, &bytes));
        self.file = replaced.and_then(|()| lock(&self.path)).map_err(|error| FileError::new(&self.path, error))?;
        Ok(())
    }

    fn packed<'a>(&self, bytes: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        Ok(if self.gzipped { files::gzip(bytes)?.into() } else { bytes.into() })
    }
}

impl Drop for ResultsFile {
    fn drop(&mut self) {
        // Closing is not enough: a process that is being started holds a copy of every open file for a moment.
        _ = self.file.unlock();
    }
}

fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is writing to it")),
        // A file system without locks is no reason not to play.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
