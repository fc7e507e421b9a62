use std::io;
use std::time::Duration;

use tungstenite::Error;
use tungstenite::error::ProtocolError;

use super::packet::MAX_MESSAGE_BYTES;

/// Why a connection was not made, or is over.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SocketError {
    /// The network, TLS or the WebSocket failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The server does not open as Engine.IO 4 does.
    #[error("the server does not speak Socket.IO")]
    NotSocketIo,
    /// The server would not let the client join, for this reason.
    #[error("the server refused the connection: {0}")]
    Refused(String),
    /// Nothing came for this long, not even a heartbeat.
    #[error("the server missed its heartbeat, and was silent for {0:?}")]
    Silent(Duration),
    /// The server sent a message of more than 4 MiB, which cannot be skipped.
    #[error("a message is past the limit of {} MiB", MAX_MESSAGE_BYTES >> 20)]
    TooLong,
    /// The server ended the connection.
    #[error("the server closed the connection")]
    Closed,
}

/// This is no `From`, which would make tungstenite's version part of the public API.
pub(super) fn broken(error: Error) -> SocketError {
    match error {
        Error::ConnectionClosed
        | Error::AlreadyClosed
        | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => SocketError::Closed,
        Error::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
