//! The planners, each in its own file. They propose, and leave the choice to the judge.

mod advance;
mod build;
mod castle;
mod cover;
mod expand;
mod flank;
mod gather;
mod hunt;
mod intercept;
mod join;
mod recall;
mod sites;
mod step;
mod strike;

pub(crate) use self::advance::Advance;
pub(crate) use self::build::Build;
pub(crate) use self::castle::Castle;
pub(crate) use self::cover::CoverPlanner;
pub(crate) use self::expand::Expand;
pub(crate) use self::flank::Flank;
pub(crate) use self::gather::GatherPlanner;
pub(crate) use self::hunt::Hunt;
pub(crate) use self::hunt::hunts;
pub use self::hunt::search_for_general;
pub(crate) use self::intercept::Intercept;
pub(crate) use self::join::Join;
pub(crate) use self::recall::Recall;
pub(crate) use self::step::Step;
pub(crate) use self::strike::StrikePlanner;
