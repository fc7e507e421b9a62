#![doc = include_str!("../README.md")]

mod agenda;
mod builder;
mod guard;
mod human;
mod memory;
mod params;
mod plan;
mod planners;
mod situation;
mod stopwatch;

pub use builder::{Builder, UnknownPlanner};
pub use human::Human;
pub use params::Params;
pub use plan::{Plan, Priority};
pub use planners::Planner;
pub use situation::Situation;
