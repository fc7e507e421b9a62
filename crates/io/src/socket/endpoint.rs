//! The address of a server, and the way to a stream of bytes from it.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::str::FromStr;
use std::time::Duration;

use generals_dial::Url;

#[cfg(feature = "tls")]
use super::tls::Tls;

pub(super) trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

/// Where a Socket.IO server listens: `ws://HOST[:PORT][/PATH]`, or `wss://…` with the `tls` feature.
///
/// The path is `/socket.io/` unless another is given. It prints as its host and port.
#[derive(Clone, Debug)]
pub struct Endpoint {
    url: Url,
    #[cfg(feature = "tls")]
    tls: Option<Tls>,
}

/// Why an address cannot be used. It never quotes the address, which may be a misplaced secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EndpointError {
    /// It is not a WebSocket URL.
    #[error("the server's address must look like ws://HOST:PORT or wss://HOST")]
    Malformed,
    /// It asks for TLS, which this build lacks.
    #[error("wss:// needs a build with the `tls` feature")]
    NoTls,
    /// What was to be trusted is not a certificate.
    #[error("that is not a certificate in PEM form")]
    BadCertificate,
}

impl Endpoint {
    /// Also trusts the authority whose certificate is `pem`, for a private server. Public ones are trusted already.
    ///
    /// A `ws://` endpoint checks no certificate, and stays as it is.
    ///
    /// # Errors
    ///
    /// If the endpoint is `wss://`, and `pem` is not a certificate.
    #[cfg(feature = "tls")]
    pub fn trusting(self, pem: &[u8]) -> Result<Self, EndpointError> {
        let tls = self.tls.map(|tls| tls.trusting(pem).ok_or(EndpointError::BadCertificate)).transpose()?;
        Ok(Self { tls, ..self })
    }

    pub(super) fn url(&self) -> String {
        let scheme = if self.url.is_secure() { "wss" } else { "ws" };
        let path = Some(self.url.path()).filter(|&path| path != "/").unwrap_or("/socket.io/");
        format!("{scheme}://{}{path}?EIO=4&transport=websocket", self.url.authority())
    }

    /// The page on which the server's site shows the replay `id`. Any other server is taken to be its own site.
    pub(crate) fn replay_address(&self, id: &str) -> String {
        let site = match self.url.host().to_ascii_lowercase().as_str() {
            "botws.generals.io" => "https://bot.generals.io".to_owned(),
            "ws.generals.io" => "https://generals.io".to_owned(),
            _ => format!("{}://{}", if self.url.is_secure() { "https" } else { "http" }, self.url.authority()),
        };
        format!("{site}/replays/{id}")
    }

    /// Gives the stream to talk on, and the connection beneath it, on which to set timeouts.
    pub(super) fn connect(&self, timeout: Duration) -> io::Result<(Box<dyn Stream>, TcpStream)> {
        let tcp = self.url.connect(timeout)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(timeout))?;
        tcp.set_write_timeout(Some(timeout))?;
        #[cfg(feature = "tls")]
        if let Some(tls) = &self.tls {
            return Ok((Box::new(tls.secure(self.url.host(), tcp.try_clone()?)?), tcp));
        }
        Ok((Box::new(tcp.try_clone()?), tcp))
    }
}

impl FromStr for Endpoint {
    type Err = EndpointError;

    fn from_str(url: &str) -> Result<Self, EndpointError> {
        // A user or a password would be sent nowhere.
        let url =
            url.parse::<Url>().ok().filter(|url| !url.authority().contains('@')).ok_or(EndpointError::Malformed)?;
        if url.is_secure() && !cfg!(feature = "tls") {
            return Err(EndpointError::NoTls);
        }
        Ok(Self {
            #[cfg(feature = "tls")]
            tls: url.is_secure().then_some(Tls::PUBLIC),
            url,
        })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.url.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_is_on_the_site_that_goes_with_the_server() {
        let address = |server: &str| server.parse::<Endpoint>().unwrap().replay_address("x1");
        assert_eq!(address("ws://botws.generals.io"), "https://bot.generals.io/replays/x1");
        assert_eq!(address("ws://ws.generals.io/socket.io/"), "https://generals.io/replays/x1");
    }
}
