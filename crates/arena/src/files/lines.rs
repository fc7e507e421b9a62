use std::fmt;
use std::fs::File;
use std::io::{BufRead, ErrorKind, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::FileError;
use super::source::{self, FILE_LIMIT, MESSAGE_LIMIT, UTF8_MARK};

/// The lines of a file that are not blank, read one at a time. A line past 4 MiB is an error, and an
/// error is the last item.
pub struct Lines<'a> {
    path: &'a Path,
    text: Option<Box<dyn BufRead>>,
    number: usize,
}

/// One of [`Lines`].
#[derive(Clone, Debug)]
pub struct Line<'a> {
    path: &'a Path,
    number: usize,
    bytes: Vec<u8>,
    /// Whether the line stops without a line break.
    pub(crate) open_ended: bool,
    /// Whether a gzipped file breaks off here.
    pub(crate) broken_off: bool,
}

impl<'a> Lines<'a> {
    /// Opens the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is gzipped and unpacks to more than 1 GiB.
    pub fn open(path: &'a Path) -> Result<Self, FileError> {
        let text = File::open(path).and_then(|file| source::text_of(file, FILE_LIMIT));
        Ok(Self { path, text: Some(text.map_err(|error| FileError::new(path, error))?), number: 0 })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut text = self.text.take()?;
            self.number += 1;
            let mut bytes = Vec::new();
            let read = text.by_ref().take(MESSAGE_LIMIT.0 + 1).read_until(b'\n', &mut bytes);
            let open_ended = !bytes.ends_with(b"\n");
            let mut line = Line { path: self.path, number: self.number, bytes, open_ended, broken_off: false };
            match read.and_then(|length| MESSAGE_LIMIT.admit(length as u64)) {
                Ok(()) if line.bytes.is_empty() => return None,
                Ok(()) => self.text = Some(text),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => line.broken_off = true,
                Err(error) => return Some(Err(line.error(error))),
            }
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
        serde_json::from_slice(self.bytes()).map_err(|error| FileError::json(self.path, &error).on_line(self.number))
    }

    /// An error that points to this line.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.path, cause).on_line(self.number)
    }

    /// The line without the space around it. Files that were joined can have a byte-order mark on any line.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.strip_prefix(UTF8_MARK).unwrap_or(&self.bytes).trim_ascii()
    }
}
