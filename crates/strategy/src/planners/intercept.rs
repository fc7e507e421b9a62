use generals_combat::{Combat, Interception, Rates};
use generals_fog::Opponent;
use generals_map::{Budget, TileSet};

use crate::{Goal, Plan, Planner, Proposals, Situation};

const NAME: &str = "intercept";

/// Meets an enemy stack that is on the move and about to eat our land. One that stands is left to the captures.
#[derive(Clone)]
pub(crate) struct Intercept;

impl Planner for Intercept {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (&situation.danger().board, situation.params());
        let moves = situation.belief().opponents().filter_map(Opponent::last_move);
        let recent = moves.filter(|seen| board.turn() <= seen.turn + params.alarm_turns as u32);
        let moving = recent.filter_map(|seen| seen.to).collect::<TileSet>() & *situation.belief().visible();
        if moving.is_empty() {
            return;
        }
        let combat = Combat::new(board, situation.rules()).horizon(params.defence_horizon as u32);
        let is_moving = |interception: &Interception| moving.contains(interception.predicted.start());
        let plan = |interception: Interception| {
            let chance = params.intercept_decay.powi(interception.path.turns() as i32 - 1);
            Plan::new(NAME, interception.path.moves(), chance * interception.blocked as f32)
                .with_goal(Goal::Intercept(interception.predicted.start()))
                .starting_by(board.turn() + interception.slack)
        };
        let interceptions = combat.interceptions(proposals.held(), &Rates::default(), budget);
        proposals.extend(interceptions.into_iter().filter(is_moving).map(plan));
    }
}
