//! Learns which plans the enemy has an answer to.

use generals_game::Action;
use generals_map::Move;

use crate::{Params, Plan, Priority};

/// Notices a stack that an enemy's mirrors: each plan for it looks good until the reply, and then it turns back.
#[derive(Debug, Default)]
pub(crate) struct Standoff {
    last: Option<Move>,
    /// How many moves in a row have undone the one before.
    reversals: u32,
    /// The move that led nowhere, and the turn on which it is worth another try.
    answered: Option<(Move, u32)>,
}

impl Standoff {
    pub(crate) fn record(&mut self, action: Action, turn: u32, params: &Params) {
        let next = action.as_move();
        let turns_back = self.last.zip(next).is_some_and(|(last, next)| undoes(next, last));
        self.reversals = if turns_back { self.reversals + 1 } else { 0 };
        self.last = next;
        if self.reversals as f32 >= params.standoff_reversals {
            self.answered = next.map(|mv| (mv, turn + params.standoff_turns as u32));
        }
    }

    /// Whether `plan` counts on a gain that the enemy has just shown it can deny.
    pub(crate) fn refutes(&self, plan: &Plan, turn: u32) -> bool {
        let Some((first, (answered, until))) = plan.action().as_move().zip(self.answered) else { return false };
        let repeats = first.from == answered.from && first.to() == answered.to();
        plan.priority == Priority::Ordinary && turn < until && (repeats || undoes(first, answered))
    }
}

fn undoes(one: Move, other: Move) -> bool {
    one.from == other.to() && one.to() == other.from
}
