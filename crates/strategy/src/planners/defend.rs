use generals_game::GameInfo;
use generals_map::Budget;

use super::sentry::Sentry;
use crate::{Planner, Proposals, Situation};

/// Answers the stacks that could take our general, as late as it safely can.
#[derive(Default)]
pub(super) struct Defend(Sentry);

impl Planner for Defend {
    fn name(&self) -> &'static str {
        "defend"
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        *self = Self::default();
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        self.0.watch(self.name(), &situation.danger, situation, proposals, budget);
    }
}
