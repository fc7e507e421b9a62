//! Files as people save them: gzipped or not, with a byte-order mark, CRLF or blank lines. [`Outputs`] writes them.

mod disk;
pub(crate) mod json;
mod kind;
mod lines;
mod output;
mod source;
mod weights;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use generals_game::text::{escape_controls, printable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::kind::Kind;
pub use self::lines::{Line, Lines};
pub use self::output::{Output, Outputs};
use self::source::GZIP_MARK;
pub(crate) use self::source::{FILE_LIMIT, Limit, MESSAGE_LIMIT, Source};
pub use self::weights::read_weights;

/// Why a file could not be read or written, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}{cause}", printable(path.display()), line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line at fault, from 1, if it is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// A fault of the whole file at `path`.
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    /// The same fault, on a line.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    fn json(path: &Path, error: &serde_json::Error) -> Self {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string().replace(&place, &format!(" at column {}", error.column()));
        Self::new(path, cause).on_line(error.line().max(1))
    }
}

/// The name and version with which a stored record begins.
#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub(crate) struct Header {
    pub(crate) format: String,
    version: u64,
}

impl Header {
    /// Checks that the record is of `format`, and no later than `newest`.
    pub(crate) fn expect(&self, format: &str, newest: u64) -> Result<(), String> {
        match self.version {
            _ if self.format.is_empty() => Err(format!("expected the format {format:?}, but none is named")),
            _ if self.format != format => Err(format!("expected the format {format:?}, not {:?}", self.format)),
            0 => Err("the version is missing".to_owned()),
            version if version > newest => Err(format!("this is version {version}, and the newest known is {newest}")),
            _ => Ok(()),
        }
    }
}

/// The text of a small file, such as a position or a table of parameters.
///
/// # Errors
///
/// If it cannot be read, is not UTF-8, or is past 4 MiB.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    utf8(path, read(path, MESSAGE_LIMIT)?)
}

fn utf8(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        FileError::new(path, "the text is not UTF-8").on_line(valid.split(|&byte| byte == b'\n').count())
    })
}

/// The unpacked bytes of a file.
pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, FileError> {
    source::read_whole(path, limit).map_err(|error| FileError::new(path, error))
}

/// Parses `bytes`, the whole of the file at `path`.
pub(crate) fn parse_json<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T, FileError> {
    serde_json::from_slice(bytes).map_err(|error| FileError::json(path, &error))
}

/// `value` as a line of JSON, in which no name holds a character that a terminal would obey.
pub(crate) fn json_line(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    Ok([escape_controls(&serde_json::to_string(value)?).as_bytes(), b"\n"].concat())
}

/// Whether what is written to `path` is to be gzipped: as the file is now, or by its name if it is new.
pub(crate) fn is_gzipped(path: &Path) -> bool {
    let mut start = [0; 2];
    match File::open(path).and_then(|mut file| file.read_exact(&mut start)) {
        Ok(()) => start == GZIP_MARK,
        Err(_) => has_gzip_name(path),
    }
}

fn has_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(crate) fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}

fn packed_by_name<'a>(path: &Path, bytes: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
    Ok(if has_gzip_name(path) { gzip(bytes)?.into() } else { bytes.into() })
}

/// Replaces whatever is at `path`, gzipped if its name ends in `.gz`. A failure leaves the old file, never half of one.
///
/// For a path that a person gave, use [`Outputs`], which first looks at what is there.
///
/// # Errors
///
/// If it cannot be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = packed_by_name(path, bytes).and_then(|bytes| {
        if disk::is_stream(path) {
            File::options().append(true).open(path)?.write_all(&bytes)
        } else {
            disk::replace(&disk::target_of(path), &bytes).map(|file| _ = file.unlock())
        }
    });
    written.map_err(|error| FileError::new(path, error))
}
