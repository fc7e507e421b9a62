#![doc = include_str!("../README.md")]

use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use http::Uri;
use http::uri::Authority;

/// A `ws://` or `wss://` URL. The rest may hold a secret, so it prints as its host and port alone.
#[derive(Clone)]
pub struct Url {
    uri: Uri,
    port: u16,
    is_secure: bool,
}

/// What is wrong with a URL. It never quotes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the URL {0}")]
pub struct UrlError(&'static str);

impl UrlError {
    /// The fault, as it follows the words "the URL".
    pub fn fault(self) -> &'static str {
        self.0
    }
}

impl Url {
    /// Whether it asks for TLS.
    pub fn is_secure(&self) -> bool {
        self.is_secure
    }

    /// The host, without the brackets of an IPv6 address.
    pub fn host(&self) -> &str {
        self.uri.host().unwrap_or_default().trim_matches(['[', ']'])
    }

    /// All between the scheme and the path, as it was written.
    pub fn authority(&self) -> &str {
        self.uri.authority().map_or("", Authority::as_str)
    }

    /// The path, which is at least `/`.
    pub fn path(&self) -> &str {
        self.uri.path()
    }

    /// What follows the `?`.
    pub fn query(&self) -> Option<&str> {
        self.uri.query()
    }

    /// Connects to the first of the host's addresses that answers within `timeout`.
    ///
    /// # Errors
    ///
    /// If the host has no address, or none answers.
    pub fn connect(&self, timeout: Duration) -> io::Result<TcpStream> {
        let nowhere = Err(io::Error::other("the host has no address"));
        let addresses = (self.host(), self.port).to_socket_addrs()?;
        addresses.fold(nowhere, |earlier, address| earlier.or_else(|_| TcpStream::connect_timeout(&address, timeout)))
    }
}

impl FromStr for Url {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Self, UrlError> {
        let uri: Uri = text.trim().parse().map_err(|_| UrlError("is malformed"))?;
        let (is_secure, usual_port) = match uri.scheme_str().map(str::to_ascii_lowercase).as_deref() {
            Some("ws") => (false, 80),
            Some("wss") => (true, 443),
            _ => return Err(UrlError("does not begin with ws://")),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(UrlError("has no host"))?;
        let has_port = uri.authority().is_some_and(|authority| authority.as_str().rsplit('@').next() != Some(host));
        let port = if has_port { uri.port_u16().ok_or(UrlError("has no valid port"))? } else { usual_port };
        Ok(Self { uri, port, is_secure })
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.uri.host().unwrap_or_default(), self.port)
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
