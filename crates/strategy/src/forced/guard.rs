use generals_game::Action;
use generals_map::{Budget, Tile, TileSet};

use crate::{Plan, Priority, Situation};

/// How long the army of a vetoed move is held, so that the planners find something else to do.
const HOLD_TURNS: u32 = 6;

/// The last check on an action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guard {
    /// The source of the last move vetoed, and the turn on which it is free again.
    vetoed: Option<(Tile, u32)>,
}

impl Guard {
    /// The tiles whose army must stay on `turn`.
    pub(crate) fn held(&self, turn: u32) -> TileSet {
        self.vetoed.iter().filter(|&&(_, until)| turn < until).map(|&(tile, _)| tile).collect()
    }

    /// What to play in place of the first action of `plan`, if that loses the general by force and another does not.
    pub(crate) fn veto(
        &mut self,
        plan: Option<&Plan>,
        situation: &Situation<'_>,
        budget: &mut Budget,
    ) -> Option<Action> {
        if plan.is_some_and(|plan| plan.priority == Priority::Kill) {
            return None;
        }
        let (action, danger) = (plan.map_or(Action::Pass, Plan::action), situation.danger());
        let veto = danger.combat(situation.rules()).guard(action, budget)?;
        self.vetoed = action.as_move().map(|mv| (mv.from, danger.board.turn() + HOLD_TURNS));
        Some(veto.replacement)
    }
}
