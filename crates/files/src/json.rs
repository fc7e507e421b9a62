//! What the stored JSON formats have in common.

use std::io;

use generals_game::text::escape_controls;
use serde::{Deserialize, Serialize};

const MAX_DEPTH: usize = 100;

/// The name and version with which a stored record begins.
#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub struct Header {
    /// The name of the format, or empty if the record has none.
    pub format: String,
    version: u64,
}

impl Header {
    /// Checks that the record is of `format`, and no later than version `newest`.
    ///
    /// # Errors
    ///
    /// The cause, for a [`FileError`](crate::FileError).
    pub fn expect(&self, format: &str, newest: u64) -> Result<(), String> {
        match self.version {
            _ if self.format.is_empty() => Err(format!("expected the format {format:?}, but none is named")),
            _ if self.format != format => Err(format!("expected the format {format:?}, not {:?}", self.format)),
            0 => Err("the version is missing".to_owned()),
            version if version > newest => Err(format!("this is version {version}, and the newest known is {newest}")),
            _ => Ok(()),
        }
    }
}

/// `value` as a line of JSON, in which no name holds a character that a terminal would obey.
///
/// # Errors
///
/// If JSON cannot hold `value`.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    Ok([escape_controls(&serde_json::to_string(value)?).as_bytes(), b"\n"].concat())
}

/// Follows the brackets and strings of JSON text, whether or not it is well formed.
#[derive(Debug, Default)]
pub struct Nesting {
    /// How many brackets are open.
    pub depth: usize,
    /// Whether a string is open.
    pub in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Takes the next byte of the text.
    ///
    /// # Errors
    ///
    /// If it opens a bracket past the limit of 100 levels.
    #[inline]
    pub fn feed(&mut self, byte: u8) -> io::Result<()> {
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
