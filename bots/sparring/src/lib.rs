#![doc = include_str!("../README.md")]

mod approach;
mod castles;
mod chart;
mod expand;
mod fighter;
mod gather;
mod profile;
mod scout;
mod simple;
mod style;
mod tactics;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use style::{Style, UnknownStyle};
