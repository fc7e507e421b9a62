use generals_combat::{Combat, Interception, Rates};
use generals_map::Budget;

use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "intercept";
/// A stack that has stood for longer is no longer on the move.
const PAUSE_TURNS: u32 = 2;

/// Meets an enemy stack that is on the move and about to eat our land. One that stands is left to the captures.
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
            situation.belief().visible().contains(stack)
                && moves.any(|seen| seen.to == Some(stack) && board.turn() <= seen.turn + PAUSE_TURNS)
        };
        let plan = |interception: Interception| {
            let captures: f32 = interception.path.moves().map(|mv| situation.values()[mv.to()]).sum();
            let chance = params.intercept_decay.powi(interception.path.turns() as i32 - 1);
            let value = chance * params.intercept_trust * interception.blocked as f32 + captures;
            Plan::new(NAME, interception.path.moves(), value).starting_by(board.turn() + interception.slack)
        };
        let interceptions = combat.interceptions(proposals.held(), &Rates::default(), budget);
        proposals.extend(interceptions.into_iter().filter(is_moving).map(plan));
    }
}
