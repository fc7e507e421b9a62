//! The URL of a seat, and keeping its token secret.

use std::time::Duration;
use std::{fmt, io};

use generals_dial::{Url, UrlError};
use tungstenite::protocol::Role;

use crate::handshake::{self, query_value};
use crate::link::Link;
use crate::message::MAX_MESSAGE_BYTES;

/// Short enough that a host that does not answer is tried again within a second.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(900);
const MASK: &str = "***";
/// As much of a server's text as a log line quotes.
const QUOTED_CHARS: usize = 200;

/// Masks the value of every `token=` in `text`, for a message that may quote a seat's URL.
///
/// ```
/// assert_eq!(generals_softmax::redact("no file 'ws://host/?token=abc&slot=0'"), "no file 'ws://host/?token=***&slot=0'");
/// ```
pub fn redact(text: &str) -> String {
    let ends_value = |letter: char| letter.is_whitespace() || matches!(letter, '&' | '\'' | '"');
    let mut parts = text.split("token=");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |masked, part| masked + "token=" + MASK + part.trim_start_matches(|letter| !ends_value(letter)))
}

/// It prints as its host and port alone.
#[derive(Clone, Debug)]
pub(super) struct Endpoint(Url);

impl Endpoint {
    /// The error says what is wrong with `url` without quoting it.
    pub(super) fn parse(url: &str) -> Result<Self, &'static str> {
        let url: Url = url.parse().map_err(UrlError::fault)?;
        if url.is_secure() { Err("asks for TLS, which the league does not use") } else { Ok(Self(url)) }
    }

    pub(super) fn connect(&self) -> io::Result<Link> {
        let stream = self.0.connect(CONNECT_TIMEOUT)?;
        let query = self.0.query().map(|query| format!("?{query}")).unwrap_or_default();
        handshake::request(&stream, &self.to_string(), &format!("{}{query}", self.0.path()))?;
        Link::new(stream, Role::Client, MAX_MESSAGE_BYTES)
    }

    /// Makes `text`, which may repeat anything that the server sent, one short line without the token.
    pub(super) fn loggable(&self, text: impl fmt::Display) -> String {
        let mut text = redact(&text.to_string());
        if let Some(token) = self.0.query().and_then(|query| query_value(query, "token")).filter(|t| !t.is_empty()) {
            text = text.replace(token, MASK);
        }
        generals_game::text::printable(format_args!("{text:.QUOTED_CHARS$}"))
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
