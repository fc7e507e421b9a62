#![doc = include_str!("../README.md")]

mod field;
mod islands;
mod knapsack;
mod opening;
mod round;

/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// Graphs, in the version that this crate takes.
pub use petgraph;

pub use islands::{Island, Islands};
pub use knapsack::{Item, Knapsack, Pick};
pub use opening::Opening;
pub use round::{PlanError, PlanOption, RoundPlan, RoundPlanner};
