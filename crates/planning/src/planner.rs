use generals_game::GameInfo;
use generals_map::Budget;

use crate::{Params, Proposals, Situation};

/// A stage of the bot's pipeline: it looks at the situation and proposes plans.
pub trait Planner: Send {
    /// Its name, in timings and to switch it off.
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
