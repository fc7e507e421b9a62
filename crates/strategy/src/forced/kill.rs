use generals_combat::{Combat, HiddenStack};
use generals_fog::Opponent;
use generals_map::{Budget, Terrain, TileSet};

use crate::{Plan, Planner, Priority, Proposals, Situation};
use generals_planning::NEAR_A_GENERAL;

const NAME: &str = "kill";

/// Takes a known general when no defence can stop it.
///
/// From close by, army that we only suspect is no reason to hold back: a lunge that fails costs both sides the same.
#[derive(Clone)]
pub(crate) struct Kill;

impl Planner for Kill {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let belief = situation.belief();
        let kill_of = |opponent: Opponent<'_>| {
            let general = opponent.general()?;
            let size = belief.board().size();
            // A kill is called forced only if it also beats the likely hidden stack.
            let hideouts = (0..NEAR_A_GENERAL).fold(TileSet::from_iter([general]), |near, _| near.spread(size))
                - *belief.visible();
            let hidden = [HiddenStack::new(opponent.seat(), opponent.likely_stack(), hideouts)];
            let sure = Combat::new(situation.board(), situation.rules()).hidden(&hidden);
            let lunge = Combat::new(&situation.danger().board, situation.rules())
                .horizon(situation.params().lunge_turns as u32);
            let units = budget.remaining() / 2;
            budget.lend(units, |part| lunge.forced_kill(general, part)).or_else(|| sure.forced_kill(general, budget))
        };
        let Some(kill) = belief.opponents_with_land().filter_map(kill_of).min_by_key(generals_combat::Kill::turns)
        else {
            return;
        };
        // Each fresh line may begin with one more feeder, so only a quicker one replaces the line under way.
        let goes_on =
            |plan: &&Plan| plan.priority == Priority::Kill && plan.turns() < kill.turns() && lands(plan, situation);
        if let Some(plan) = situation.under_way().filter(goes_on) {
            return proposals.add(plan.clone());
        }
        let later = kill.moves().skip(usize::from(kill.action().as_move().is_some())).map(Into::into);
        let plan = Plan::new(NAME, std::iter::once(kill.action()).chain(later), 0.0);
        proposals.add(plan.with_priority(Priority::Kill));
    }
}

/// Whether `plan` ends by taking a general, if nobody else moves.
fn lands(plan: &Plan, situation: &Situation<'_>) -> bool {
    let (mut board, Some(last)) = (situation.board().clone(), plan.moves().last()) else { return false };
    let is_general = board.is_enemy(last.to()) && board[last.to()].terrain() == Terrain::General;
    is_general && plan.moves().all(|mv| board.play(board.viewer(), mv).is_some()) && board.is_mine(last.to())
}
