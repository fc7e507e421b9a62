//! The player's end of the WebSocket protocol.
//!
//! Three threads share the work, so that none can hold up another's duty: the connection's thread reads and answers
//! pings, the agent's thread thinks, and the caller's thread keeps the clock and sends.

mod connection;
mod endpoint;
mod session;
mod thinker;
mod turns;

use std::time::Duration;
use std::{env, io};

use generals_game::Agent;

use self::endpoint::Endpoint;
pub use self::endpoint::redact;
use self::session::Session;
use crate::URL_VARIABLE;
use crate::message::Final;

/// What the league's platform called [`URL_VARIABLE`] before.
const OLD_URL_VARIABLE: &str = "COGAMES_ENGINE_WS_URL";
/// How long the league waits for a player to connect.
const LEAGUE_PATIENCE: Duration = Duration::from_mins(3);

/// Plays one league game with any [`Agent`].
///
/// The agent observes every turn while its seat is in the game, and acts on the newest. Its budget stops at 40% of the
/// deadline, and at 75% a pass is sent in its place. It is told that it is [behind](generals_game::Turn::is_behind)
/// whenever the turn before was skipped or not answered in time. A panic is a pass, a malformed message is logged and
/// dropped, and a lost connection is reopened.
///
/// It logs through [`tracing`]. The URL's token appears in no log line, error or debug output.
#[derive(Clone, Debug)]
pub struct Client {
    endpoint: Endpoint,
    patience: Duration,
}

/// Why a game was not played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The environment names no server.
    #[error("there is no server to play on: {URL_VARIABLE} is not set")]
    NoUrl,
    /// The URL cannot be used, for this reason.
    #[error("the URL {0}; expected ws://HOST:PORT/PATH")]
    BadUrl(&'static str),
    /// The server did not let the player in, at the start or after a lost connection.
    #[error("could not connect to {address} in {patience:?}: {cause}")]
    #[non_exhaustive]
    Unreachable {
        /// Its host and port.
        address: String,
        /// How long the client tried.
        patience: Duration,
        /// Why the last attempt failed.
        cause: String,
    },
    /// The server sent `failure`.
    #[error(
        "the server could not complete the game; it gives no cause, but the usual one is a seat that never connected"
    )]
    Failure,
    /// The system refused a thread.
    #[error("could not start a thread")]
    Thread(#[source] io::Error),
}

impl Client {
    /// A client for a URL such as `ws://host:8080/player?slot=0&token=…`. It does not connect yet.
    ///
    /// # Errors
    ///
    /// If `url` is not a plain `ws://` URL.
    pub fn new(url: &str) -> Result<Self, ClientError> {
        Ok(Self { endpoint: Endpoint::parse(url).map_err(ClientError::BadUrl)?, patience: LEAGUE_PATIENCE })
    }

    /// A client for the URL in [`URL_VARIABLE`], or else in `COGAMES_ENGINE_WS_URL`, its older name.
    ///
    /// # Errors
    ///
    /// If neither is set, or the value is not a plain `ws://` URL.
    pub fn from_env() -> Result<Self, ClientError> {
        let url = [URL_VARIABLE, OLD_URL_VARIABLE].into_iter().filter_map(env::var_os).find(|url| !url.is_empty());
        Self::new(url.ok_or(ClientError::NoUrl)?.to_str().ok_or(ClientError::BadUrl("is not text"))?)
    }

    /// Sets how long to keep trying to connect, at the start and after each lost connection. The default is 180 s.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Plays the game, and returns as soon as `final` arrives.
    ///
    /// The agent runs on a thread of its own. One that is still thinking at the end is not waited for.
    ///
    /// # Errors
    ///
    /// If the server cannot be reached or sends `failure`, or the system refuses a thread.
    pub fn play(&self, agent: impl Agent + Send + 'static) -> Result<Final, ClientError> {
        Session::new(self, agent)?.run()
    }
}
