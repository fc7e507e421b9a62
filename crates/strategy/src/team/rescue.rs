use generals_combat::{Combat, Threat};
use generals_fog::Opponent;
use generals_gather::Gather;
use generals_map::{Budget, Seat};
use generals_planning::Call;
use generals_team::Note;

use super::pair::{Pair, viewed_by};
use crate::{Goal, Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "rescue";

/// What `seat` lacks against the first stack on the move that its own army cannot stop in time.
pub(super) fn call_of(seat: Seat, pair: Pair<'_>, budget: &mut Budget) -> Option<Call> {
    let mut board = viewed_by(pair.belief.board(), seat);
    board.hide_all_but(pair.belief.visible());
    let threats = Combat::new(&board, pair.rules).horizon(pair.params.rescue_horizon as u32).kill_threats(budget);
    // Most stacks that stand at the front never come, and an answer to each would keep the helper from its own fight.
    let is_moving = |threat: &Threat| {
        let last_move = pair.belief.opponent(threat.seat).and_then(Opponent::last_move);
        last_move.is_some_and(|seen| seen.to == Some(threat.stack) && seen.turn + 1 >= pair.turn())
    };
    threats.into_iter().filter(is_moving).find_map(|threat| {
        let steps = threat.path.tiles().iter().copied().zip((0..).map(Some));
        let posts: Vec<_> = steps.filter(|&(tile, _)| board.is_friendly(tile)).collect();
        let own = Gather::to_deadlines(&board, posts.iter().copied()).own_tiles_only();
        // The army on the attacker's way is already counted against it.
        let own = own.turns(threat.path.turns()).solve_within(budget).map_or(0, |gather| gather.army());
        let army = threat.short_by - own;
        (army > 0).then(|| Call { general: threat.path.end(), army, turn: threat.arrival, posts })
    })
}

/// The call in `note`, if it is one.
pub(super) fn call_in(note: &Note) -> Option<Call> {
    let &Note::Need { tile, army, turn } = note else { return None };
    Some(Call { general: tile, army: army.into(), turn, posts: vec![(tile, None)] })
}

pub(super) fn note_of(call: &Call) -> Note {
    Note::Need { tile: call.general, army: call.army.try_into().unwrap_or(u32::MAX), turn: call.turn }
}

/// Brings the army that the ally's general lacks, onto it or into the attacker's way.
#[derive(Clone)]
pub(crate) struct Rescue;

impl Planner for Rescue {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (Some(call), board) = (&situation.team.call, situation.board()) else { return };
        // Our own general comes first. Until it cannot wait, the army held for it is lent: the attacker is often the same.
        let is_due = |plan: &Plan| plan.deadline.is_some_and(|deadline| deadline <= board.turn());
        if proposals.plans().iter().any(|plan| plan.priority == Priority::Defence && is_due(plan)) {
            return;
        }
        let problem = Gather::to_deadlines(board, call.posts.iter().copied());
        let Ok(gather) = problem.turns(call.turn.saturating_sub(board.turn())).solve_within(budget) else { return };
        let Some(turns) = (1..=gather.turns()).find(|&turns| gather.value_in(turns) >= call.army) else { return };
        let plan = Plan::new(NAME, gather.within(turns).moves().iter().copied(), 0.0).with_goal(Goal::Duty);
        proposals.add(plan.with_priority(Priority::Defence));
    }
}
