use generals_expand::Opening;
use generals_game::{Action, GameInfo};
use generals_map::{Budget, MapMatrix, growth};

use crate::{Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "open";
/// A new preference restarts the search's patience, so it is renewed only this often.
const PREFERENCE_TURNS: u32 = 10;

/// Plays the first round for the most land at its bonus.
#[derive(Clone, Default)]
pub(crate) struct Open {
    opening: Opening,
}

impl Planner for Open {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, seed: u64) {
        self.opening = Opening::seeded(seed);
    }

    fn share(&self, params: &Params) -> f32 {
        params.opening_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let board = situation.board();
        if board.turn() >= growth::ROUND {
            return;
        }
        if situation.land.len() == 1 && board.turn().is_multiple_of(PREFERENCE_TURNS) {
            self.opening.prefer(preference(situation));
        }
        let first = self.opening.next_move(&situation.team.our_part_of(board), budget);
        let mut plan = Plan::new(NAME, [first], self.opening.land() as f32 - situation.land.len() as f32);
        if plan.value > 0.0 {
            // The launches are timed to the turn, so the waits between them belong to the plan.
            let planned = |turn: u32| self.opening.moves().iter().find(|&&(at, _)| at == turn).map(|&(_, mv)| mv);
            plan.actions = (board.turn()..growth::ROUND).map(|turn| Action::from(planned(turn))).collect();
            proposals.add(plan.with_priority(Priority::Settled).starting_by(board.turn()));
        }
    }
}

/// What each tile is worth to the opening, besides the land itself.
fn preference(situation: &Situation<'_>) -> MapMatrix<f32> {
    let (params, home) = (situation.params(), situation.general());
    MapMatrix::from_fn(situation.board().size(), |tile| {
        params.opening_direction * (situation.values()[tile] - 1.0) + params.opening_reach * home.manhattan(tile) as f32
    })
}
