#![doc = include_str!("../README.md")]

mod agenda;
mod builder;
mod cover;
mod danger;
mod guard;
mod human;
mod odds;
mod params;
mod plan;
mod planners;
mod posts;
mod proposals;
mod settings;
mod situation;
mod stance;
mod standoff;
mod stopwatch;
mod target;
mod team;
mod timings;
mod values;

pub use builder::{Builder, UnknownPlanner};
pub use human::Human;
pub use params::Params;
pub use plan::{Plan, Priority};
pub use planners::Planner;
pub use proposals::Proposals;
pub use situation::Situation;
pub use timings::Timings;
