//! The limits on JSON text that a parser does not keep: how deep it nests, and how large one part of it is.

use std::io::{self, Read};

use generals_files::{Limit, Nesting};

/// The most bytes in one field of a file, or in one entry of a long list.
const PART_LIMIT: Limit = Limit(16 << 20);
/// No long list has a longer name.
const MAX_NAME: usize = 16;

pub(crate) fn check_nesting(text: &[u8]) -> io::Result<()> {
    let mut nesting = Nesting::default();
    text.iter().try_for_each(|&byte| nesting.feed(byte))
}

/// Passes on the text of a JSON object until it breaks a limit.
pub(super) struct Guard<R> {
    text: R,
    long_lists: &'static [&'static str],
    nesting: Nesting,
    /// The start of the name of the field being read.
    name: Vec<u8>,
    in_long_list: bool,
    part_length: u64,
}

impl<R> Guard<R> {
    pub(super) fn new(text: R, long_lists: &'static [&'static str]) -> Self {
        Self { text, long_lists, nesting: Nesting::default(), name: Vec::new(), in_long_list: false, part_length: 0 }
    }

    /// Takes note of a byte of the object itself, or of one of its fields' own brackets and commas.
    fn follow(&mut self, byte: u8) {
        match (self.nesting.depth, self.nesting.in_string, byte) {
            (1, true, _) if byte != b'"' && self.name.len() < MAX_NAME => self.name.push(byte),
            (1, false, b':') => self.in_long_list = self.long_lists.iter().any(|name| name.as_bytes() == self.name),
            (1, false, b',') => {
                self.name.clear();
                self.part_length = 0;
            }
            (2, false, b',') if self.in_long_list => self.part_length = 0,
            _ => {}
        }
    }
}

impl<R: Read> Read for Guard<R> {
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
