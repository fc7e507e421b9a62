//! The address of a server, and the way to a stream of bytes from it.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use tungstenite::http::Uri;

#[cfg(feature = "tls")]
use super::tls::Tls;

pub(super) trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

/// Where a Socket.IO server listens: `ws://HOST[:PORT][/PATH]`, or `wss://…` with the `tls` feature.
///
/// The path is `/socket.io/` unless another is given. It prints as its host and port.
#[derive(Clone, Debug)]
pub struct Endpoint {
    host: String,
    port: u16,
    url: String,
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

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    /// Gives the stream to talk on, and the connection beneath it, on which to set timeouts.
    pub(super) fn connect(&self, timeout: Duration) -> io::Result<(Box<dyn Stream>, TcpStream)> {
        let mut outcome = Err(io::Error::other("the host has no address"));
        for address in (self.host.as_str(), self.port).to_socket_addrs()? {
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, timeout));
        }
        let tcp = outcome?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(timeout))?;
        tcp.set_write_timeout(Some(timeout))?;
        #[cfg(feature = "tls")]
        if let Some(tls) = &self.tls {
            return Ok((Box::new(tls.secure(&self.host, tcp.try_clone()?)?), tcp));
        }
        Ok((Box::new(tcp.try_clone()?), tcp))
    }
}

impl FromStr for Endpoint {
    type Err = EndpointError;

    fn from_str(url: &str) -> Result<Self, EndpointError> {
        let uri: Uri = url.trim().parse().map_err(|_| EndpointError::Malformed)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("ws") => ("ws", 80),
            Some("wss") if cfg!(feature = "tls") => ("wss", 443),
            Some("wss") => return Err(EndpointError::NoTls),
            _ => return Err(EndpointError::Malformed),
        };
        let (host, authority) = uri.host().zip(uri.authority()).ok_or(EndpointError::Malformed)?;
        let port = match authority.as_str().strip_prefix(host).filter(|_| !host.is_empty()) {
            Some("") => usual_port,
            rest => rest.and(uri.port_u16()).ok_or(EndpointError::Malformed)?,
        };
        let path = if uri.path() == "/" { "/socket.io/" } else { uri.path() };
        Ok(Self {
            host: host.trim_matches(['[', ']']).to_owned(),
            port,
            url: format!("{scheme}://{authority}{path}?EIO=4&transport=websocket"),
            #[cfg(feature = "tls")]
            tls: (scheme == "wss").then(Tls::default),
        })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}
