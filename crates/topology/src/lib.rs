#![doc = include_str!("../README.md")]

mod pathways;
mod topology;

/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use pathways::{InterceptTurns, Pathways};
pub use topology::{Topology, Zone};
