use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::json_limits::Nesting;
use crate::source::{self, UTF8_MARK};
use crate::{FileError, Kind, Limit};

/// The lines of a file that are not blank, read one at a time. JSON that is spread over several lines counts as one.
///
/// A line past 4 MiB is an error, and an error is the last item.
pub struct Lines<'a> {
    path: &'a Path,
    text: Option<Box<dyn BufRead>>,
    /// Of the last line read.
    number: usize,
}

/// One of [`Lines`].
#[derive(Clone, Debug)]
pub struct Line<'a> {
    path: &'a Path,
    number: usize,
    bytes: Vec<u8>,
    /// Whether the line stops without a line break.
    pub open_ended: bool,
    /// Whether a gzipped file breaks off here.
    pub broken_off: bool,
}

impl<'a> Lines<'a> {
    /// Opens the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is gzipped and unpacks to more than 1 GiB.
    pub fn open(path: &'a Path) -> Result<Self, FileError> {
        Self::of(path, File::open(path))
    }

    pub(crate) fn of(path: &'a Path, file: io::Result<File>) -> Result<Self, FileError> {
        let text = file.and_then(|file| source::text_of(file, Limit::FILE));
        Ok(Self { path, text: Some(text.map_err(|error| FileError::new(path, error))?), number: 0 })
    }

    /// Reads a line, and those that follow for as long as it is JSON with brackets to close.
    fn fill(&mut self, line: &mut Line<'_>, text: &mut dyn BufRead) -> io::Result<()> {
        let mut nesting = Nesting::default();
        loop {
            let start = line.bytes.len();
            self.number += 1;
            text.take(Limit::MESSAGE.0 + 1 - start as u64).read_until(b'\n', &mut line.bytes)?;
            Limit::MESSAGE.admit(line.bytes.len() as u64)?;
            if start == 0 && !line.is_json() {
                return Ok(());
            }
            line.bytes[start..].iter().try_for_each(|&byte| nesting.feed(byte))?;
            // A brace at the margin begins the next record, so this one was cut short.
            if nesting.depth == 0 || nesting.in_string || matches!(text.fill_buf()?, [] | [b'{', ..]) {
                return Ok(());
            }
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut text = self.text.take()?;
            let number = self.number + 1;
            let mut line = Line { path: self.path, number, bytes: Vec::new(), open_ended: false, broken_off: false };
            match self.fill(&mut line, &mut text) {
                Ok(()) if line.bytes.is_empty() => return None,
                Ok(()) => self.text = Some(text),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => line.broken_off = true,
                Err(error) => return Some(Err(line.error(error))),
            }
            line.open_ended = !line.bytes.ends_with(b"\n");
            if line.broken_off || !line.bytes().is_empty() {
                return Some(Ok(line));
            }
        }
    }
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("path", &self.path).field("number", &self.number).finish_non_exhaustive()
    }
}

impl Line<'_> {
    /// The line as one JSON value.
    ///
    /// # Errors
    ///
    /// If it is not a `T`.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        if self.broken_off {
            return Err(self.error("the gzipped file breaks off here"));
        }
        serde_json::from_slice(self.bytes()).map_err(|error| {
            if self.bytes().starts_with(b"[") {
                return self.error("this is a JSON list, but each entry must stand by itself, as after `jq -c '.[]'`");
            }
            FileError::json(self.path, &error).on_line(self.number + error.line().saturating_sub(1))
        })
    }

    /// An error that points to this line.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.path, cause).on_line(self.number)
    }

    /// Whether the line begins as a JSON object or list does.
    pub fn is_json(&self) -> bool {
        matches!(self.bytes(), [b'{' | b'[', ..])
    }

    /// Whether it begins a file of `kind`.
    pub fn begins(&self, kind: Kind) -> bool {
        (kind.recognises)(&String::from_utf8_lossy(self.bytes()))
    }

    /// The line without the space around it. Files that were joined can have a byte-order mark on any line.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.strip_prefix(UTF8_MARK).unwrap_or(&self.bytes).trim_ascii()
    }
}
