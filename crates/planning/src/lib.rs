#![doc = include_str!("../README.md")]

mod params;
mod plan;
mod planner;
mod situation;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use params::Params;
pub use plan::{Goal, Plan, Priority, Proposals, walk};
pub use planner::Planner;
pub use situation::{
    Approach, Assessment, Briefing, Call, Course, Cover, Danger, Encounter, Habit, Habits, LEAST_STACK, Landmarks,
    NEAR_A_GENERAL, Odds, OwnStack, Situation, Target, Timings, horizon_during, places_of, production, production_of,
    spare_of, turns_to_live, untimeliness,
};
