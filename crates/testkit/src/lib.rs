//! Helpers shared by this workspace's tests. They panic on failure, as a test should.
#![expect(clippy::missing_panics_doc, reason = "a panic is how these fail a test")]

pub mod arbitrary;
pub mod data;
pub mod exhaustive;
pub mod scenarios;

use generals_map::Board;

/// The board that `text` describes.
#[track_caller]
pub fn position(text: &str) -> Board {
    text.parse().expect("the position is well formed")
}
