//! The account's only credential.

use std::path::Path;
use std::str::FromStr;
use std::{env, fmt, fs, io};

/// The environment variable that holds the user id.
pub const USER_ID_VARIABLE: &str = "GENERALS_IO_USER_ID";

const MASK: &str = "***";
/// As much of a server's text as a log line or an error quotes.
const QUOTED_CHARS: usize = 200;

/// The secret that identifies an account: any text that its owner makes up. It cannot be printed or read back.
#[derive(Clone)]
pub struct UserId(String);

/// Why there is no user id. It quotes neither the id nor the file's name, which may be the id by mistake.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UserIdError {
    /// The environment has none.
    #[error("there is no user id: {USER_ID_VARIABLE} is not set to any text")]
    Unset,
    /// The file cannot be read.
    #[error("cannot read the user id's file")]
    File(#[source] io::Error),
    /// It is empty, or has several lines.
    #[error("the user id must be one line of text")]
    NotOneLine,
}

impl UserId {
    /// The id in [`USER_ID_VARIABLE`].
    ///
    /// # Errors
    ///
    /// If that is not set to one line of text.
    pub fn from_env() -> Result<Self, UserIdError> {
        env::var(USER_ID_VARIABLE).ok().filter(|id| !id.trim().is_empty()).ok_or(UserIdError::Unset)?.parse()
    }

    /// The id in the file at `path`, without a byte-order mark or the white space around it.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not one line of text.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, UserIdError> {
        fs::read_to_string(path).map_err(UserIdError::File)?.trim_start_matches('\u{feff}').parse()
    }

    pub(super) fn reveal(&self) -> &str {
        &self.0
    }

    /// Makes `text`, which may repeat anything that the server sent, one short line without the id.
    pub(super) fn scrub(&self, text: impl fmt::Display) -> String {
        // A parser's error quotes text with escapes.
        let escaped = format!("{:?}", self.0);
        let text = text.to_string().replace(&escaped[1..escaped.len() - 1], MASK).replace(&self.0, MASK);
        generals_game::text::printable(text).chars().take(QUOTED_CHARS).collect()
    }
}

impl FromStr for UserId {
    type Err = UserIdError;

    fn from_str(text: &str) -> Result<Self, UserIdError> {
        let id = text.trim();
        if id.lines().count() == 1 { Ok(Self(id.to_owned())) } else { Err(UserIdError::NotOneLine) }
    }
}

impl fmt::Debug for UserId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UserId({MASK})")
    }
}
