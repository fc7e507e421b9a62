#![doc = include_str!("../README.md")]

mod algorithms;
mod curve;
mod error;
mod forest;
mod knapsack;
mod paths;
mod picture;
mod plan;
mod problem;
mod region;
pub mod steiner;
mod tree;

/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// Graphs, in the version that this crate takes.
pub use petgraph;

pub use algorithms::{Algorithm, UnknownAlgorithm};
pub use error::GatherError;
pub use plan::GatherPlan;
pub use problem::Gather;
pub use tree::{GatherNode, GatherTree};
