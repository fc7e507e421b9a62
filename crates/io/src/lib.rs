#![doc = include_str!("../README.md")]

mod client;
pub mod patch;
pub mod server;
pub mod socket;
mod wire;

pub use client::{Client, ClientError, Ending, USER_ID_VARIABLE, UserId, UserIdError, Venue, Verdict};
