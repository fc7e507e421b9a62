//! The stages of the pipeline, each in its own file.

mod castle;
mod defend;
mod expand;
mod gather;
mod hunt;
mod kill;
mod open;

use generals_game::GameInfo;
use generals_map::Budget;

use crate::{Params, Plan, Situation};

/// A stage of the bot's pipeline: it looks at the situation and proposes plans.
pub trait Planner: Send {
    /// Its name, in timings and for [`Builder::without`](crate::Builder::without).
    fn name(&self) -> &'static str;

    /// Called before each game.
    fn start(&mut self, _game: &GameInfo) {}

    /// The most that it may spend, as a share of the move's budget.
    fn share(&self, _params: &Params) -> f32 {
        0.1
    }

    /// Its plans for this turn, if any.
    fn propose(&mut self, situation: &Situation<'_>, budget: &mut Budget) -> Vec<Plan>;
}

/// The standard planners, in the order that breaks ties.
pub(crate) fn standard() -> Vec<Box<dyn Planner>> {
    vec![
        Box::new(kill::Kill),
        Box::new(defend::Defend),
        Box::new(open::Open),
        Box::new(castle::Castle),
        Box::new(hunt::Hunt),
        Box::new(expand::Expand),
        Box::new(gather::Gather),
    ]
}
