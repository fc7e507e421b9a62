#![doc = include_str!("../README.md")]

mod agreement;
mod communicator;
mod compressor;
mod digits;
mod error;
mod land;
mod message;
mod note;

pub use agreement::Agreement;
pub use communicator::TeammateCommunicator;
pub use compressor::TileCompressor;
pub use error::{DecodeError, EncodeError};
pub use land::nearer_half;
pub use message::Message;
pub use note::{Goal, Note, Operation};
