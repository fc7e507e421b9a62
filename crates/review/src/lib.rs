#![doc = include_str!("../README.md")]

mod mistakes;
mod profile;
mod reading;
mod report;

pub use generals_arena::conduct::{Downfall, Exit, Habits, LossKind, Setback};
pub use mistakes::{Habit, Mistake, MistakeKind, Points, Review, ReviewError, Reviewer, WhatIf};
pub use profile::{Growth, IdleRun, Loss, Moment, Profile};
pub use reading::replays_in;
pub use report::Report;
