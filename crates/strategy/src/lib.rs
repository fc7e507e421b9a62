#![doc = include_str!("../README.md")]

mod builder;
mod forced;
mod forecast;
mod human;
mod judge;
mod pipeline;
mod planners;
mod playout;
mod rehearsal;
mod settings;
mod stages;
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
/// All that a planner reads and writes, in the version that this crate takes.
pub use generals_planning as planning;

pub use builder::{Builder, UnknownPlanner};
pub use generals_planning::{Cover, Danger, Goal, Params, Plan, Planner, Priority, Proposals, Situation, Timings};
pub use human::Human;
pub use judge::{Candidate, Decision, Judge};
pub use planners::search_for_general;
pub use rehearsal::rehearse;
pub use style::{Style, UnknownStyle};
