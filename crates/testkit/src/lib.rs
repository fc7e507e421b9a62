//! Helpers shared by this workspace's tests. They panic on failure, as a test should.
#![expect(clippy::missing_panics_doc, reason = "a panic is how these fail a test")]

pub mod arbitrary;
pub mod data;
pub mod exhaustive;
pub mod files;
pub mod scenarios;

use std::fmt::{Debug, Display};

use generals_map::Board;

/// The board that `text` describes.
#[track_caller]
pub fn position(text: &str) -> Board {
    text.parse().expect("the position is well formed")
}

/// Checks that `result` is an error whose message contains `cause`.
#[track_caller]
pub fn assert_refused(result: Result<impl Debug, impl Display>, cause: &str) {
    let message = result.expect_err(cause).to_string();
    assert!(message.contains(cause), "{message}");
}
