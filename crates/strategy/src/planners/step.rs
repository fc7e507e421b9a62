use generals_game::Action;
use generals_map::{Budget, Move};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};
use generals_planning::{Encounter, LEAST_STACK};

const NAME: &str = "step";

/// Proposes each single move of a stack that is near an enemy's, and to wait: it may close in, step aside or attack.
#[derive(Clone)]
pub(crate) struct Step;

impl Planner for Step {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, _params: &Params) -> f32 {
        0.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let board = situation.board();
        let Some(encounter) = situation.assessment().encounter.filter(Encounter::is_close) else { return };
        let spare = board[encounter.ours].spare();
        if spare < LEAST_STACK {
            return;
        }
        let can_enter = |&tile: &_| board.is_friendly(tile) || tile == encounter.theirs || spare > board.army(tile);
        let exits = situation.open.neighbours(encounter.ours).filter(can_enter);
        let moves = exits.filter_map(|tile| Move::between(encounter.ours, tile)).map(Action::from);
        let plan = |action| Plan::new(NAME, [action], 0.0).with_goal(Goal::Intercept(encounter.theirs));
        // Beside a stack that stands still, a wait would be chosen again on every turn.
        let wait = encounter.came_from.map(|_| Action::Pass);
        proposals.extend(moves.chain(wait).map(plan));
    }
}
