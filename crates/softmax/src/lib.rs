#![doc = include_str!("../README.md")]

mod client;
mod clock;
mod guarded;
mod handshake;
mod link;
pub mod message;
mod server;
mod sides;
pub mod stdio;
mod trace;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use client::{Client, ClientError, redact};
pub use clock::Stopwatch;
pub use guarded::report_error;
pub use server::{RemoteSeat, Server, timeout_on};
pub use trace::Traced;

/// The environment variable in which a player finds its URL.
pub const URL_VARIABLE: &str = "COWORLD_PLAYER_WS_URL";
/// The environment variable that a local arena sets when it wants explanations. [`Client`] and [`stdio::play`] then
/// ask the agent for one on each turn.
pub const EXPLAIN_VARIABLE: &str = "GENERALS_EXPLAIN";
/// How a line of standard error begins that holds an [`Explanation`](generals_game::Explanation) in JSON.
pub const EXPLANATION_PREFIX: &str = "arena: explain ";
/// How a line of standard error begins that [reports an error](report_error). The turn and a message follow.
pub const ERROR_PREFIX: &str = "arena: error ";

/// Every guarded value here is sound between statements, so another thread's panic is no reason to stop.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
