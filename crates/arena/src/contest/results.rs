//! The results file: a line for each finished game, with the settings on every line so that files can be joined.

use std::borrow::Cow;
use std::path::Path;

use generals_files::{FileError, Header, Kind, Line, Lines, Output, Outputs};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub use super::record::{GameRecord, SeatRecord};
use super::{Settings, describe_difference, warn_of_unrecorded};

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
enum Tail {
    Clean,
    /// The last line is whole, but has no line break.
    Open,
    /// The last line was cut short, and is left out.
    Torn,
}

/// Whether the file of these `lines` is one of results, or could become one.
pub fn holds_results(mut lines: Lines<'_>) -> bool {
    match lines.next() {
        None => true,
        Some(Ok(first)) if is_torn(&first) => lines.next().is_none(),
        Some(first) => first.and_then(|line| line.json::<Header>()).is_ok_and(|header| header.format == FORMAT),
    }
}

/// Hands each game in the file to `take`, with the settings of its contest. A torn last line is left out.
///
/// # Errors
///
/// At the first line that is not a game's result.
pub fn read(lines: Lines<'_>, mut take: impl FnMut(&Settings, GameRecord)) -> Result<(), FileError> {
    let accept = |settings: &Settings, record| {
        take(settings, record);
        Ok(())
    };
    read_checked(lines, accept).map(drop)
}

/// As [`read`], but `take` may refuse a game with a cause.
fn read_checked(
    lines: Lines<'_>,
    mut take: impl FnMut(&Settings, GameRecord) -> Result<(), String>,
) -> Result<Tail, FileError> {
    let mut tail = Tail::Clean;
    let mut lines = lines.peekable();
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
    output: Output,
    /// Those of the games that it had already, which later games share.
    stored: Option<Settings>,
}

impl ResultsFile {
    /// Opens or creates the file, and hands each game already in it to `take`. A file that is refused is not changed.
    ///
    /// With `force`, a file of another kind or of another contest is begun anew.
    pub(super) fn resume(
        path: &Path,
        settings: &Settings,
        force: bool,
        mut take: impl FnMut(GameRecord),
    ) -> Result<Self, FileError> {
        let output = Outputs::default().force(force).claim(path, Kind::ANY)?;
        let mut results = Self { output, stored: None };
        if results.output.is_stream() {
            return Ok(results);
        }
        if force && !begins_with(path, settings) {
            results.output.replace(b"")?;
        }
        let (mut wanted, mut unrecorded) = (settings.clone(), None);
        let tail = read_checked(Lines::open(path)?, |stored, record| {
            unrecorded.get_or_insert_with(|| wanted.keep_files_of(stored));
            if *stored != wanted {
                return Err(describe_difference(stored, &wanted));
            }
            take(record);
            Ok(())
        })?;
        if let Some(files) = unrecorded {
            warn_of_unrecorded(path, &files);
            results.stored = Some(wanted);
        }
        match tail {
            // A shard without games still leaves its file.
            Tail::Clean => results.output.append(b"")?,
            Tail::Open => results.output.append(b"\n")?,
            Tail::Torn => results.drop_torn_line()?,
        }
        Ok(results)
    }

    pub(super) fn add(&mut self, settings: &Settings, record: &GameRecord) -> Result<(), FileError> {
        let (settings, record) = (Cow::Borrowed(self.stored.as_ref().unwrap_or(settings)), Cow::Borrowed(record));
        let entry = Entry { format: FORMAT.into(), version: VERSION, settings, record };
        let line = generals_files::json_line(&entry).map_err(|error| FileError::new(self.output.path(), error))?;
        self.output.append(&line)
    }

    fn drop_torn_line(&mut self) -> Result<(), FileError> {
        let mut whole_lines = Vec::new();
        for line in Lines::open(self.output.path())? {
            let line = line?;
            if !is_torn(&line) {
                whole_lines.extend(line.bytes().iter().chain(b"\n"));
            }
        }
        self.output.replace(&whole_lines)
    }
}

/// Whether the first line of the file is a game under `settings`.
fn begins_with(path: &Path, settings: &Settings) -> bool {
    let first = Lines::open(path).ok().and_then(|mut lines| lines.next()?.ok());
    first.and_then(|line| Some(line.json::<Entry<'_>>().ok()?.settings.into_owned())).is_some_and(|stored| {
        let mut wanted = settings.clone();
        wanted.keep_files_of(&stored);
        stored == wanted
    })
}
