use generals_game::GameInfo;
use generals_map::{Budget, Move};

use crate::situation::{LEAST_STACK, doom};
use crate::{Goal, Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "defend";

/// Answers the stacks that could take our general, as late as it safely can.
#[derive(Clone, Default)]
pub(crate) struct Defend {
    /// The defence that held last turn.
    line: Vec<Move>,
}

impl Planner for Defend {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        self.line.clear();
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (danger, params) = (&situation.danger, situation.params());
        let played = usize::from(self.line.first().is_some_and(|&mv| situation.last_move == Some(mv)));
        let defence = danger.combat(situation.rules()).defence_continuing(&self.line[played..], budget);
        self.line.clear();
        let Some(defence) = defence.filter(|defence| !danger.is_past_help(defence, params)) else { return };
        proposals.doom = doom(&defence);
        let is_lost = proposals.doom.is_some();
        // A larger army may have some to spare, which its post decides move by move.
        let is_small = |&tile: &_| is_lost || danger.board[tile].spare() < LEAST_STACK;
        proposals.hold(&defence.pinned().iter().filter(is_small).collect());
        self.line.extend(defence.moves());
        if defence.action().as_move().is_some() {
            let plan =
                Plan::new(NAME, self.line.iter().copied(), 0.0).with_goal(Goal::Rally).with_priority(Priority::Defence);
            proposals.add(plan.starting_by(danger.board.turn() + defence.slack()));
        }
    }
}
