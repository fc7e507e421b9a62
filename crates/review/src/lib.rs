#![doc = include_str!("../README.md")]

mod profile;
mod reading;
mod report;

pub use generals_arena::conduct::{Downfall, Exit, Habits, LossKind, Setback};
pub use profile::{Growth, IdleRun, Loss, Moment, Profile};
pub use report::Report;
