//! Inputs are known to be gzipped by their first bytes, and outputs by their names.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

pub(crate) const GZIP_MARK: &[u8] = b"\x1f\x8b";

pub(crate) fn has_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Whether the file at `path` is gzipped now, or is empty and has such a name.
pub(crate) fn is_gzipped(path: &Path) -> bool {
    let mut start = [0; 2];
    match File::open(path).and_then(|mut file| file.read_exact(&mut start)) {
        Ok(()) => start == GZIP_MARK,
        Err(_) => has_gzip_name(path),
    }
}

/// No bytes stay no bytes, so that an empty file is empty under any name.
pub(crate) fn gzip_if(is_wanted: bool, bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    if !is_wanted || bytes.is_empty() {
        return Ok(bytes.into());
    }
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    Ok(packer.finish()?.into())
}

/// Says that gzip is at fault, which the decoder's own "unexpected end of file" does not.
pub(crate) struct Gunzip(MultiGzDecoder<BufReader<File>>);

impl Gunzip {
    pub(crate) fn new(stored: BufReader<File>) -> Self {
        Self(MultiGzDecoder::new(stored))
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            kind @ ErrorKind::UnexpectedEof => io::Error::new(kind, "the gzipped file breaks off"),
            kind @ ErrorKind::InvalidInput => io::Error::new(kind, format!("the gzipped file is damaged: {error}")),
            _ => error,
        })
    }
}
