//! The text in a file, which is gzipped or not whatever its name, within a limit.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::Path;

use serde::de::DeserializeSeed;
use serde_json::Deserializer;

use crate::gzip::{GZIP_MARK, Gunzip};
use crate::json_limits::LimitedJson;
use crate::{FileError, Lines};

pub(crate) const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
/// Deflate spends at least two bits on 258 bytes.
const BEST_GZIP_RATIO: u64 = 1032;

/// A limit on a number of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limit(pub u64);

impl Limit {
    /// The most bytes in a line, a message or a small file: 4 MiB.
    pub const MESSAGE: Self = Self(4 << 20);
    /// The most bytes in a replay, and in any gzipped file once unpacked: 1 GiB.
    pub const FILE: Self = Self(1 << 30);

    /// Checks a number of `bytes`.
    ///
    /// # Errors
    ///
    /// If it is past the limit, which the error names.
    pub fn admit(self, bytes: u64) -> io::Result<()> {
        if bytes > self.0 { Err(io::Error::other(format!("past the limit of {self}"))) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 30 {
            0 => write!(f, "{} MiB", self.0 >> 20),
            gibibytes => write!(f, "{gibibytes} GiB"),
        }
    }
}

/// A file that can be read from its start again and again. A pipe cannot, so it is first copied to a temporary file.
#[derive(Debug)]
pub struct Source<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Source<'a> {
    /// Opens the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is a pipe that gives more than 1 GiB.
    pub fn open(path: &'a Path) -> Result<Self, FileError> {
        Self::open_within(path, Limit::FILE)
    }

    fn open_within(path: &'a Path, limit: Limit) -> Result<Self, FileError> {
        let file = File::open(path).and_then(|file| rereadable(BufReader::new(file), limit));
        Ok(Self { path, file: file.map_err(|error| FileError::new(path, error))? })
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.path, cause)
    }

    /// Refuses a file that is past `limit`, as it is stored or once unpacked, without keeping any of it.
    ///
    /// # Errors
    ///
    /// If it is past the limit, or cannot be unpacked.
    pub fn admit(&self, limit: Limit) -> Result<(), FileError> {
        admit(&self.file, limit).map_err(|error| self.error(error))
    }

    /// The text from its start, with no limit. Readers share a position, so each is good until the next is made.
    fn text(&self) -> Result<Box<dyn BufRead>, FileError> {
        from_start(&self.file).and_then(unpacked).map_err(|error| self.error(error))
    }

    /// The first `length` bytes of the text, or all that there are.
    ///
    /// # Errors
    ///
    /// If none can be read.
    pub fn opening(&self, length: u64) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        match self.text()?.take(length).read_to_end(&mut bytes) {
            Err(error) if bytes.is_empty() => Err(self.error(error)),
            _ => Ok(bytes),
        }
    }

    /// All of the text.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is past `limit`.
    pub fn bytes(&self, limit: Limit) -> Result<Vec<u8>, FileError> {
        self.admit(limit)?;
        let mut bytes = Vec::new();
        let length = self.text()?.take(limit.0 + 1).read_to_end(&mut bytes);
        length.and_then(|length| limit.admit(length as u64)).map_err(|error| self.error(error))?;
        Ok(bytes)
    }

    /// All of the text of a small file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not UTF-8, or is past 4 MiB.
    pub fn string(&self) -> Result<String, FileError> {
        String::from_utf8(self.bytes(Limit::MESSAGE)?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            self.error("the text is not UTF-8").on_line(valid.split(|&byte| byte == b'\n').count())
        })
    }

    /// Parses the text as one JSON object while it is read, so that every limit holds before memory is spent.
    ///
    /// Each field may have 16 MiB. Of the fields in `long_lists` each entry may, so `seed` must bound their number.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or `seed` refuses it.
    pub fn json<T>(
        &self,
        long_lists: &'static [&'static str],
        seed: impl for<'de> DeserializeSeed<'de, Value = T>,
    ) -> Result<T, FileError> {
        let in_file = |error: serde_json::Error| {
            if error.is_io() { self.error(io::Error::from(error)) } else { FileError::json(self.path, &error) }
        };
        let mut json = Deserializer::from_reader(BufReader::new(LimitedJson::new(self.text()?, long_lists)));
        let value = seed.deserialize(&mut json).map_err(in_file)?;
        match json.end() {
            Err(error) if error.is_syntax() => {
                Err(self.error("more follows the JSON, but the file may hold one value").on_line(error.line()))
            }
            ended => ended.map(|()| value).map_err(in_file),
        }
    }

    /// The lines from the start, as [`Lines::open`] gives them.
    ///
    /// # Errors
    ///
    /// As [`Lines::open`].
    pub fn lines(&self) -> Result<Lines<'a>, FileError> {
        Lines::of(self.path, from_start(&self.file).map(BufReader::into_inner))
    }
}

/// The text of a small file, such as a position or a table of parameters.
///
/// # Errors
///
/// If it cannot be read, is not UTF-8, or is past 4 MiB.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Source::open_within(path, Limit::MESSAGE)?.string()
}

/// What `parse` makes of the [text](read_text) of a small file.
///
/// # Errors
///
/// If it cannot be read, or `parse` refuses it.
pub fn parse_text<T, E: fmt::Display>(path: &Path, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, FileError> {
    parse(&read_text(path)?).map_err(|error| FileError::new(path, error))
}

/// The text of `file`, after any byte-order mark. A gzipped file is refused here if it unpacks past `limit`.
pub(crate) fn text_of(file: File, limit: Limit) -> io::Result<Box<dyn BufRead>> {
    let mut stored = BufReader::new(file);
    if stored.fill_buf()?.starts_with(GZIP_MARK) {
        let file = rereadable(stored, limit)?;
        admit(&file, limit)?;
        stored = from_start(&file)?;
    }
    unpacked(stored)
}

fn rereadable(stored: BufReader<File>, limit: Limit) -> io::Result<File> {
    if stored.get_ref().metadata()?.is_file() {
        return Ok(stored.into_inner());
    }
    let mut copy = tempfile::tempfile()?;
    limit.admit(io::copy(&mut stored.take(limit.0 + 1), &mut copy)?)?;
    Ok(copy)
}

fn from_start(mut file: &File) -> io::Result<BufReader<File>> {
    file.rewind()?;
    Ok(BufReader::new(file.try_clone()?))
}

fn admit(file: &File, limit: Limit) -> io::Result<()> {
    let (length, mut stored) = (file.metadata()?.len(), from_start(file)?);
    limit.admit(length)?;
    if length * BEST_GZIP_RATIO <= limit.0 || !stored.fill_buf()?.starts_with(GZIP_MARK) {
        return Ok(());
    }
    match io::copy(&mut Gunzip::new(stored).take(limit.0 + 1), &mut io::sink()) {
        Ok(length) => limit.admit(length),
        // What comes before the break is within the limit, and a results file that was cut short is still of use.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        Err(error) => Err(error),
    }
}

fn unpacked(mut stored: BufReader<File>) -> io::Result<Box<dyn BufRead>> {
    let mut text: Box<dyn BufRead> = if stored.fill_buf()?.starts_with(GZIP_MARK) {
        Box::new(BufReader::new(Gunzip::new(stored)))
    } else {
        Box::new(stored)
    };
    let start = text.fill_buf()?;
    if start.starts_with(UTF8_MARK) {
        text.consume(UTF8_MARK.len());
    } else if UTF16_MARKS.iter().any(|mark| start.starts_with(mark)) {
        return Err(io::Error::other("the text is UTF-16; save it as UTF-8"));
    }
    Ok(text)
}
