#![doc = include_str!("../README.md")]

mod agenda;
mod builder;
mod guard;
mod human;
mod memory;
mod params;
mod plan;
mod planners;
mod proposals;
mod situation;
mod stopwatch;
mod timings;

pub use builder::{Builder, UnknownPlanner};
pub use human::Human;
pub use params::Params;
pub use plan::{Plan, Priority};
pub use planners::Planner;
pub use proposals::Proposals;
pub use situation::Situation;
pub use timings::Timings;
