//! The stages of the pipeline, each in its own file.

mod bonus;
mod build;
mod castle;
mod cover;
mod defend;
mod expand;
mod flank;
mod gather;
mod hunt;
mod intercept;
mod investment;
mod kill;
mod leaves;
mod open;
mod recall;
mod strike;

use generals_game::GameInfo;
use generals_map::Budget;

use crate::{Params, Proposals, Situation, team};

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

    /// Adds its plans for this turn. One that is [under way](Situation::under_way) must be proposed again to go on.
    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget);
}

/// The standard planners, in the order that breaks ties.
pub(crate) fn standard() -> Vec<Box<dyn Planner>> {
    vec![
        Box::new(kill::Kill),
        Box::new(defend::Defend::default()),
        Box::new(team::Rescue),
        Box::new(open::Open::default()),
        Box::new(team::Muster),
        Box::new(intercept::Intercept),
        Box::new(strike::Strike),
        Box::new(flank::Flank),
        Box::new(hunt::Hunt),
        Box::new(team::Charge),
        Box::new(cover::Cover),
        Box::new(castle::Castle),
        Box::new(build::Build),
        Box::new(gather::Gather::default()),
        Box::new(expand::Expand::default()),
        Box::new(leaves::Leaves),
        Box::new(bonus::Bonus),
        Box::new(recall::Recall),
    ]
}
