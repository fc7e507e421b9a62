use generals_game::GameInfo;
use generals_map::{Budget, Move, TileSet};

use crate::planners::hunts;
use crate::{Goal, Params, Plan, Planner, Priority, Proposals, Situation};
use generals_planning::{LEAST_STACK, turns_to_live};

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
        4.0 * params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (danger, params) = (situation.danger(), situation.params());
        let played = usize::from(self.line.first().is_some_and(|&mv| situation.course.last_move() == Some(mv)));
        // Half is kept for the last chances, as the search for a defence that is not there uses all that it has.
        let (combat, units) = (danger.combat(situation.rules()), budget.remaining() / 2);
        let defence = budget.lend(units, |half| combat.defence_continuing(&self.line[played..], half));
        self.line.clear();
        let Some(defence) = defence.filter(|defence| !danger.is_past_help(defence, params)) else { return };
        let turns_to_live = turns_to_live(&defence);
        let is_lost = turns_to_live.is_some();
        if let Some(turns) = turns_to_live {
            proposals.extend(last_chances(turns, situation, budget));
        }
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

/// When our general falls in `turns` whatever we do, a small chance of killing first is the best defence.
fn last_chances(turns: u32, situation: &Situation<'_>, budget: &mut Budget) -> Vec<Plan> {
    let found = hunts(&TileSet::new(), turns, |_| true, situation, budget);
    let likely = found.into_iter().filter(|&(_, chance)| chance >= situation.params().last_chance);
    likely.map(|(plan, _)| plan.with_priority(Priority::Defence)).collect()
}
