#![doc = include_str!("../README.md")]

mod pathways;
mod topology;

pub use pathways::{InterceptTurns, Pathways};
pub use topology::{Topology, Zone};
