//! What the stored JSON formats have in common.

use generals_game::text::escape_controls;
use serde::{Deserialize, Serialize};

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
