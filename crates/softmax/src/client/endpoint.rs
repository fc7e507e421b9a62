//! The URL of a seat, and keeping its token secret.

use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;
use std::{fmt, io};

use tungstenite::http::Uri;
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
#[derive(Clone)]
pub(super) struct Endpoint {
    address: String,
    uri: Uri,
}

impl Endpoint {
    /// The error says what is wrong with `url` without quoting it.
    pub(super) fn parse(url: &str) -> Result<Self, &'static str> {
        let uri: Uri = url.trim().parse().map_err(|_| "is malformed")?;
        match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("ws") => {}
            Some("wss") => return Err("asks for TLS, which the league does not use"),
            _ => return Err("does not begin with ws://"),
        }
        let host = uri.host().filter(|host| !host.is_empty()).ok_or("has no host")?;
        let has_port = uri.authority().is_some_and(|authority| authority.as_str().rsplit('@').next() != Some(host));
        let port = if has_port { uri.port_u16().ok_or("has no valid port")? } else { 80 };
        Ok(Self { address: format!("{host}:{port}"), uri })
    }

    pub(super) fn connect(&self) -> io::Result<Link> {
        let nowhere = Err(io::Error::other("the host has no address"));
        let stream = self.address.to_socket_addrs()?.fold(nowhere, |earlier, address| {
            earlier.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT))
        })?;
        let query = self.uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        handshake::request(&stream, &self.address, &format!("{}{query}", self.uri.path()))?;
        Link::new(stream, Role::Client, MAX_MESSAGE_BYTES)
    }

    /// Makes `text`, which may repeat anything that the server sent, one short line without the token.
    pub(super) fn loggable(&self, text: impl fmt::Display) -> String {
        let mut text = redact(&text.to_string());
        if let Some(token) = self.uri.query().and_then(|query| query_value(query, "token")).filter(|t| !t.is_empty()) {
            text = text.replace(token, MASK);
        }
        text.chars().take(QUOTED_CHARS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.address)
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
