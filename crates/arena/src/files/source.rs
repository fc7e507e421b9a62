//! The text in a file, which is gzipped or not whatever its name, within a limit.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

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
    pub(super) fn admit(self, bytes: u64) -> io::Result<()> {
        if bytes > self.0 { Err(io::Error::other(format!("past the limit of {self}"))) } else { Ok(()) }
    }

    fn read_all(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.admit(source.take(self.0 + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
    }

    /// Unpacks `packed` without keeping it, so that a small file that holds gigabytes costs no memory.
    fn admit_unpacked(self, packed: &[u8]) -> io::Result<()> {
        if packed.len() as u64 * BEST_GZIP_RATIO <= self.0 {
            return Ok(());
        }
        match io::copy(&mut MultiGzDecoder::new(packed).take(self.0 + 1), &mut io::sink()) {
            Ok(length) => self.admit(length),
            // What comes before the break is within the limit, and a results file that was cut short is still of use.
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
            Err(error) => Err(error),
        }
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

/// The text of `file`, after any byte-order mark. A gzipped file is refused here if it unpacks past `limit`.
pub(super) fn text_of(file: File, limit: Limit) -> io::Result<Box<dyn BufRead>> {
    let mut stored = BufReader::new(file);
    let mut text: Box<dyn BufRead> = if stored.fill_buf()?.starts_with(GZIP_MARK) {
        let packed = limit.read_all(stored)?;
        limit.admit_unpacked(&packed)?;
        Box::new(BufReader::new(MultiGzDecoder::new(Cursor::new(packed))))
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

/// All the text in the file at `path`, unless that is past `limit`.
pub(super) fn read_whole(path: &Path, limit: Limit) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    limit.admit(file.metadata()?.len())?;
    limit.read_all(text_of(file, limit)?)
}
