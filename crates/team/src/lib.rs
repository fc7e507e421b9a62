#![doc = include_str!("../README.md")]

mod agreement;
mod communicator;
mod compressor;
mod digits;
mod error;
mod land;
mod message;
mod note;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use agreement::Agreement;
pub use communicator::TeammateCommunicator;
pub use compressor::TileCompressor;
pub use error::{DecodeError, EncodeError};
pub use land::nearer_half;
pub use message::Message;
pub use note::{Goal, Note, Operation};
