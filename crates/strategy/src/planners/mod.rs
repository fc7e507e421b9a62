//! The planners, each in its own file. They propose, and leave the choice to the judge.

mod build;
mod castle;
mod cover;
mod expand;
mod flank;
mod gather;
mod hunt;
mod intercept;
mod recall;
mod sites;
mod stage;
mod strike;

use generals_game::GameInfo;
use generals_map::Budget;

pub(crate) use self::hunt::hunts;
pub use self::hunt::search_for_general;
pub(crate) use self::stage::{Cadence, Stage};
use crate::{Params, Proposals, Situation, forced, team};

/// A stage of the bot's pipeline: it looks at the situation and proposes plans.
pub trait Planner: Send {
    /// Its name, in timings and for [`Builder::without`](crate::Builder::without).
    fn name(&self) -> &'static str;

    /// Called before each game, with the seed for any random choices.
    fn start(&mut self, _game: &GameInfo, _seed: u64) {}

    /// The most that it may spend, as a share of the move's budget.
    fn share(&self, params: &Params) -> f32 {
        params.combat_share
    }

    /// Adds its plans for this turn. One that is [under way](Situation::under_way) goes on if it is proposed again, or
    /// has a [goal](crate::Goal) of a known kind.
    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget);
}

/// The standard planners, in the order that breaks ties.
pub(crate) fn standard() -> Vec<Stage> {
    use Cadence::{EveryTurn, OnNews, Seldom};
    vec![
        Stage::new(forced::Kill, EveryTurn),
        Stage::new(forced::Defend::default(), EveryTurn),
        Stage::new(forced::Brace, EveryTurn),
        Stage::new(team::Rescue, EveryTurn),
        Stage::new(forced::Open::default(), EveryTurn),
        Stage::new(forced::Finish, EveryTurn),
        Stage::new(team::Muster, EveryTurn),
        Stage::new(team::Charge, EveryTurn),
        Stage::new(expand::Expand::default(), OnNews),
        Stage::new(intercept::Intercept, OnNews),
        Stage::new(hunt::Hunt, OnNews),
        Stage::new(cover::Cover, OnNews),
        Stage::new(gather::Gather, OnNews),
        Stage::new(recall::Recall, OnNews),
        Stage::new(strike::Strike, Seldom),
        Stage::new(flank::Flank, Seldom),
        Stage::new(castle::Castle, Seldom),
        Stage::new(build::Build, Seldom),
    ]
}
