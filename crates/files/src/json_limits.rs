//! The limits on JSON that `serde_json` cannot keep. It buffers a string of any length, and skips an unknown field to
//! any depth, before a visitor hears of either.

use std::io::{self, Read};

use crate::Limit;

const MAX_DEPTH: usize = 100;
/// The most bytes in one field of a file, or in one entry of a long list.
const PART_LIMIT: Limit = Limit(16 << 20);
/// No long list has a longer name.
const MAX_NAME: usize = 16;

/// Follows the brackets and strings of JSON text, whether or not it is well formed.
#[derive(Debug, Default)]
pub(crate) struct Nesting {
    pub(crate) depth: usize,
    pub(crate) in_string: bool,
    escaped: bool,
}

impl Nesting {
    #[inline]
    pub(crate) fn feed(&mut self, byte: u8) -> io::Result<()> {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'[' | b'{' if self.depth == MAX_DEPTH => return Err(too_deep()),
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }
}

#[cold]
fn too_deep() -> io::Error {
    io::Error::other(format!("the JSON is nested past the limit of {MAX_DEPTH} levels"))
}

/// Checks JSON that is already in memory.
///
/// # Errors
///
/// If it nests past the limit of 100 levels.
pub fn check_nesting(text: &[u8]) -> io::Result<()> {
    let mut nesting = Nesting::default();
    text.iter().try_for_each(|&byte| nesting.feed(byte))
}

/// Passes on the text of a JSON object until it breaks a limit.
pub(crate) struct LimitedJson<R> {
    text: R,
    long_lists: &'static [&'static str],
    nesting: Nesting,
    /// The start of the name of the field being read.
    name: Vec<u8>,
    part_length: u64,
}

impl<R> LimitedJson<R> {
    pub(crate) fn new(text: R, long_lists: &'static [&'static str]) -> Self {
        Self { text, long_lists, nesting: Nesting::default(), name: Vec::new(), part_length: 0 }
    }

    /// Takes note of a byte of the object itself, or of one of its fields' own brackets and commas.
    fn follow(&mut self, byte: u8) {
        match (self.nesting.depth, self.nesting.in_string, byte) {
            (1, true, _) if byte != b'"' && self.name.len() < MAX_NAME => self.name.push(byte),
            (1, false, b',') => {
                self.name.clear();
                self.part_length = 0;
            }
            (2, false, b',') if self.long_lists.iter().any(|it| it.as_bytes() == self.name) => self.part_length = 0,
            _ => {}
        }
    }
}

impl<R: Read> Read for LimitedJson<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        for &byte in &buffer[..length] {
            self.nesting.feed(byte)?;
            self.part_length += 1;
            if self.nesting.depth <= 2 {
                self.follow(byte);
            }
        }
        let too_large = |error| io::Error::other(format!("one field or turn of the JSON is {error}"));
        PART_LIMIT.admit(self.part_length).map_err(too_large)?;
        Ok(length)
    }
}
