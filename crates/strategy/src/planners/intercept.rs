use generals_combat::{Combat, Interception, Rates};
use generals_map::Budget;

use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "intercept";
/// A stack that has stood for longer is no longer on the move.
const PAUSE_TURNS: u32 = 2;

/// Meets an enemy stack that is about to eat our land.
pub(super) struct Intercept;

impl Planner for Intercept {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (&situation.danger.board, situation.params());
        let combat = Combat::new(board, situation.rules()).horizon(params.raid_horizon as u32);
        let is_moving = |interception: &Interception| {
            let stack = interception.predicted.start();
            let mut moves = situation.belief().opponents().filter_map(generals_fog::Opponent::last_move);
            moves.any(|seen| seen.to == Some(stack) && board.turn() <= seen.turn + PAUSE_TURNS)
        };
        let plan = |interception: Interception| {
            let trust = if is_moving(&interception) { params.intercept_trust } else { params.idle_intercept_trust };
            let captures: f32 = interception.path.moves().map(|mv| situation.values()[mv.to()]).sum();
            let value = trust * interception.blocked as f32 + captures;
            Plan::new(NAME, interception.path.moves(), value).starting_by(board.turn() + interception.slack)
        };
        let interceptions = combat.interceptions(proposals.held(), &Rates::default(), budget);
        let in_sight =
            interceptions.into_iter().filter(|found| situation.belief().visible().contains(found.predicted.start()));
        proposals.extend(in_sight.map(plan));
    }
}
