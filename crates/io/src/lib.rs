#![doc = include_str!("../README.md")]

mod client;
pub mod patch;
#[cfg(feature = "server")]
pub mod server;
pub mod socket;
mod wire;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// JSON values, in the version that this crate takes.
pub use serde_json;

pub use client::{Client, ClientError, Ending, USER_ID_VARIABLE, UserId, UserIdError, Venue, Verdict};
