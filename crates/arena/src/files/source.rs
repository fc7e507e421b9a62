//! The text in a file, which is gzipped or not whatever its name, within a limit.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::{FileError, Lines};

/// The most bytes in a line, a message or a small file.
pub(crate) const MESSAGE_LIMIT: Limit = Limit(4 << 20);
/// The most bytes in a replay, and in any gzipped file once unpacked.
pub(crate) const FILE_LIMIT: Limit = Limit(1 << 30);

pub(super) const GZIP_MARK: &[u8] = b"\x1f\x8b";
pub(super) const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
/// Deflate spends at least two bits on 258 bytes.
const BEST_GZIP_RATIO: u64 = 1032;

/// A limit on a number of bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit(pub(crate) u64);

impl Limit {
    pub(crate) fn admit(self, bytes: u64) -> io::Result<()> {
        if bytes > self.0 { Err(io::Error::other(format!("past the limit of {self}"))) } else { Ok(()) }
    }

    fn read_all(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.admit(source.take(self.0 + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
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
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    file: File,
}

impl<'a> Source<'a> {
    pub(crate) fn open(path: &'a Path) -> Result<Self, FileError> {
        let file = File::open(path).and_then(|file| rereadable(BufReader::new(file), FILE_LIMIT));
        Ok(Self { path, file: file.map_err(|error| FileError::new(path, error))? })
    }

    pub(crate) fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.path, cause)
    }

    /// Refuses a file that is past `limit`, as it is stored or once unpacked, without keeping any of it.
    pub(crate) fn admit(&self, limit: Limit) -> Result<(), FileError> {
        admit(&self.file, limit).map_err(|error| self.error(error))
    }

    /// The text from its start, with no limit. Readers share a position, so each is good until the next is made.
    pub(crate) fn text(&self) -> Result<Box<dyn BufRead>, FileError> {
        from_start(&self.file).and_then(unpacked).map_err(|error| self.error(error))
    }

    /// The first `length` bytes of the text, or all that there are.
    pub(crate) fn opening(&self, length: u64) -> Result<Vec<u8>, FileError> {
        let mut bytes = Vec::new();
        match self.text()?.take(length).read_to_end(&mut bytes) {
            Err(error) if bytes.is_empty() => Err(self.error(error)),
            _ => Ok(bytes),
        }
    }

    /// All of the text, unless that is past `limit`.
    pub(crate) fn bytes(&self, limit: Limit) -> Result<Vec<u8>, FileError> {
        self.admit(limit)?;
        limit.read_all(self.text()?).map_err(|error| self.error(error))
    }

    /// All of the text, as [`read_text`](super::read_text) gives it.
    pub(crate) fn string(&self) -> Result<String, FileError> {
        super::utf8(self.path, self.bytes(MESSAGE_LIMIT)?)
    }

    /// The lines from the start, as [`Lines::open`] gives them.
    pub(crate) fn lines(&self) -> Result<Lines<'a>, FileError> {
        Lines::of(self.path, from_start(&self.file).map(BufReader::into_inner))
    }
}

/// The text of `file`, after any byte-order mark. A gzipped file is refused here if it unpacks past `limit`.
pub(super) fn text_of(file: File, limit: Limit) -> io::Result<Box<dyn BufRead>> {
    let mut stored = BufReader::new(file);
    if stored.fill_buf()?.starts_with(GZIP_MARK) {
        let file = rereadable(stored, limit)?;
        admit(&file, limit)?;
        stored = from_start(&file)?;
    }
    unpacked(stored)
}

/// All the text in the file at `path`, unless that is past `limit`.
pub(super) fn read_whole(path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    limit.admit(file.metadata()?.len())?;
    limit.read_all(text_of(file, limit)?)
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
    match io::copy(&mut Gunzip(MultiGzDecoder::new(stored)).take(limit.0 + 1), &mut io::sink()) {
        Ok(length) => limit.admit(length),
        // What comes before the break is within the limit, and a results file that was cut short is still of use.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        Err(error) => Err(error),
    }
}

fn unpacked(mut stored: BufReader<File>) -> io::Result<Box<dyn BufRead>> {
    let mut text: Box<dyn BufRead> = if stored.fill_buf()?.starts_with(GZIP_MARK) {
        Box::new(BufReader::new(Gunzip(MultiGzDecoder::new(stored))))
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

/// Says that gzip is at fault, which the decoder's own "unexpected end of file" does not.
struct Gunzip(MultiGzDecoder<BufReader<File>>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            kind @ ErrorKind::UnexpectedEof => io::Error::new(kind, "the gzipped file breaks off"),
            kind @ ErrorKind::InvalidInput => io::Error::new(kind, format!("the gzipped file is damaged: {error}")),
            _ => error,
        })
    }
}
