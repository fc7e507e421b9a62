//! What can keep the client from a game, or take it out of one. The texts may quote the server, and so the user id.

use crate::socket::{Event, SocketError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Setback {
    #[error(transparent)]
    Socket(#[from] SocketError),
    #[error("the server has banned this client: {0}")]
    Banned(String),
    #[error("the host removed this client from the lobby")]
    Kicked,
    #[error("{0}")]
    NameRefused(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Other(String),
}

impl Setback {
    pub(super) fn other(cause: impl Into<String>) -> Self {
        Self::Other(cause.into())
    }

    /// Fails if `event` is one of the server's reports of a failure.
    pub(super) fn check(event: &Event) -> Result<(), Self> {
        Err(match event.name.as_str() {
            "error_banned" => Self::Banned(event.text(0).to_owned()),
            "error_kicked" => Self::Kicked,
            "error_user_id" => Self::other("another connection is using this user id"),
            "error_queue_full" => Self::other("the lobby is full"),
            "error_join_queue" => Self::other(match event.text(0) {
                "" => "the server refused the join".to_owned(),
                reason => format!("the server refused the join: {reason}"),
            }),
            "removed_from_queue" => Self::other("the server removed this client from the queue"),
            "server_restart" => Self::other("the server is restarting"),
            "server_down" => Self::other("the server is down"),
            "gio_error" => Self::other(format!("the server says: {}", event.text(0))),
            _ => return Ok(()),
        })
    }
}
