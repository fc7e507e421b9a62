//! The HTTP exchange that opens a WebSocket.
//!
//! Tungstenite's own driver for it logs the request, token and all, so only its parts are used here.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use tungstenite::handshake::client::{Response, generate_key};
use tungstenite::handshake::derive_accept_key;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::StatusCode;
use tungstenite::http::header::{HOST, ORIGIN, SEC_WEBSOCKET_ACCEPT};

/// Giving up on a slow server that then accepts would be a dropped connection, and so perhaps a surrender.
const TIMEOUT: Duration = Duration::from_secs(5);
const LONGEST_HEAD: usize = 16 << 10;
const REFUSAL: &str = "This link opens nothing here. It may be cut off, or from an earlier game.\n\
                       Copy the whole link that the server printed, with its token.\n";

/// Asks `host` for a WebSocket at `target`, a path and a query. No error quotes the target.
pub(crate) fn request(mut stream: &TcpStream, host: &str, target: &str) -> io::Result<()> {
    let key = generate_key();
    let head = format!(
        "GET {target} HTTP/1.1\r\nHost: {host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n"
    );
    stream.write_all(head.as_bytes())?;
    let response: Response = read_head(stream)?;
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Err(io::Error::other(format!("the server answered {}", response.status())));
    }
    if response.headers().get(SEC_WEBSOCKET_ACCEPT).is_none_or(|proof| *proof != derive_accept_key(key.as_bytes())) {
        return Err(io::Error::other("the server does not speak WebSocket"));
    }
    Ok(())
}

/// Accepts `request` if `admit` finds something for its query, and no foreign page sent it. Otherwise answers 403.
pub(crate) fn accept<T>(
    mut stream: &TcpStream,
    request: &Request,
    admit: impl FnOnce(&str) -> Option<T>,
) -> io::Result<T> {
    let admitted = create_response(request).ok().zip(request.uri().query().and_then(admit));
    let Some((response, admitted)) = admitted.filter(|_| !is_from_another_origin(request)) else {
        let head = "HTTP/1.1 403 Forbidden\r\nContent-Type: text/plain\r\nConnection: close";
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{REFUSAL}", REFUSAL.len()).as_bytes())?;
        return Err(ErrorKind::PermissionDenied.into());
    };
    let mut head = Vec::new();
    write_response(&mut head, &response).map_err(io::Error::other)?;
    stream.write_all(&head)?;
    Ok(admitted)
}

/// A browser lets any page open a WebSocket, and only names the page's origin. Most other clients name none.
fn is_from_another_origin(request: &Request) -> bool {
    let host = request.headers().get(HOST).map(|host| [b"http://", host.as_bytes()].concat());
    request.headers().get(ORIGIN).is_some_and(|origin| host.as_deref() != Some(origin.as_bytes()))
}

/// Answers a request for a page. Its address may hold a token, so it is neither stored nor passed on.
pub(crate) fn send_page(mut stream: &TcpStream, html: &str) -> io::Result<()> {
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
         Referrer-Policy: no-referrer\r\nX-Frame-Options: DENY\r\nConnection: close\r\n\r\n",
        html.len()
    );
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.write_all(head.as_bytes())?;
    stream.write_all(html.as_bytes())
}

/// Reads a byte at a time, as the first message may follow in the same packet.
pub(crate) fn read_head<T: TryParse>(mut stream: &TcpStream) -> io::Result<T> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") && head.len() < LONGEST_HEAD {
        stream
            .read_exact(&mut byte)
            .map_err(|error| io::Error::new(error.kind(), "the handshake was left unfinished"))?;
        head.extend(byte);
    }
    match T::try_parse(&head) {
        Ok(Some((_, parsed))) => Ok(parsed),
        Ok(None) | Err(_) => Err(io::Error::new(ErrorKind::InvalidData, "the handshake is not HTTP")),
    }
}

/// The value of `key` in the query of a URL.
pub(crate) fn query_value<'a>(query: &'a str, key: &str) -> Option<&'a str> {
    query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}
