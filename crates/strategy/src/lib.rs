#![doc = include_str!("../README.md")]

mod builder;
mod course;
mod forced;
mod forecast;
mod human;
mod judge;
mod params;
mod pipeline;
mod plan;
mod planners;
mod rehearsal;
mod settings;
mod situation;
mod stopwatch;
mod style;
mod team;

/// Fights, in the version that this crate takes.
pub use generals_combat as combat;
/// The evaluation, in the version that this crate takes.
pub use generals_eval as eval;
/// Fog inference, in the version that this crate takes.
pub use generals_fog as fog;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use builder::{Builder, UnknownPlanner};
pub use human::Human;
pub use judge::{Candidate, Decision, Judge};
pub use params::Params;
pub use plan::{Goal, Plan, Priority, Proposals};
pub use planners::{Planner, search_for_general};
pub use rehearsal::rehearse;
pub use situation::{Cover, Danger, Situation, Timings};
pub use style::{Style, UnknownStyle};
