use generals_expand::{OutsideOption, PlanOption, RoundPlan, RoundPlanner};
use generals_game::GameInfo;
use generals_map::{Budget, Distances, Tile, TileSet};

use crate::{Params, Plan, Planner, Priority, Proposals, Situation};

pub(super) const NAME: &str = "expand";

/// Fills the rest of the round with captures, and withdraws the earlier plans that would be worth less than those.
#[derive(Default)]
pub(super) struct Expand {
    round: Option<RoundPlan>,
}

impl Planner for Expand {
    fn name(&self) -> &'static str {
        NAME
    }

    fn start(&mut self, _game: &GameInfo, _seed: u64) {
        self.round = None;
    }

    fn share(&self, params: &Params) -> f32 {
        params.expand_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        if proposals.plans().iter().any(|plan| plan.fills_round) {
            return;
        }
        let board = situation.board();

        let ids = ids(proposals.plans());
        let rivals = outside_options(situation, proposals.plans(), &ids);
        let held = *proposals.held() | proposals.fence;
        let planner = RoundPlanner::new(board).values(situation.values()).hold(&held).outside(&rivals);
        self.round = planner.army_price(situation.params().capture_army).after(self.round.as_ref()).solve(budget).ok();
        let Some(options) = self.round.as_ref().map(RoundPlan::options) else { return };

        let is_chosen = |place: usize| options.iter().any(|option| option.outside_id() == Some(ids[place]));
        proposals.retain(|place, plan| plan.priority > Priority::Ordinary || is_chosen(place));
        let is_ready = |option: &&PlanOption| option.outside_id().is_none() && option.earliest() == 0;
        let next = options.iter().filter(is_ready).min_by_key(|option| is_waiting_raid(option, situation));
        proposals.extend(next.map(|option| Plan::new(NAME, option.moves().iter().copied(), option.value())));
        if proposals.plans().is_empty() {
            proposals.extend(outing(situation, &held));
        }
    }
}

/// The nearest capture that the largest stack can make now. It fills turns in which the round's plan waits for growth.
fn outing(situation: &Situation<'_>, held: &TileSet) -> Option<Plan> {
    let (board, stack) = (situation.board(), situation.largest_stack_but(held)?);
    // Half of the time left is kept for the army that grows meanwhile.
    let walks = Distances::within(board.size(), [stack], &(situation.land - *held), situation.turns_left() / 2);
    let is_prize = |tile: &Tile| {
        situation.values()[*tile] > 0.0 && board.army(*tile) < board[stack].spare() && !held.contains(*tile)
    };
    let prize_beside = |&tile: &Tile| board.exits(tile).find(is_prize).map(|prize| (tile, prize));
    let (edge, prize) = walks.reached().iter().find_map(prize_beside)?;
    let mut path = walks.path_to(edge)?;
    path.push(prize);
    Some(Plan::new(NAME, path.moves(), situation.values()[prize]))
}

/// Whether `option` is a large stack's raid that is not yet in among the enemy's tiles.
///
/// It goes last: the stack guards our land meanwhile, and the enemy has no time to take back what it loses.
fn is_waiting_raid(option: &PlanOption, situation: &Situation<'_>) -> bool {
    let board = situation.board();
    let is_waiting = |stack: Tile| {
        let enemies = board.size().neighbours(stack).filter(|&tile| board.is_enemy(tile));
        board.army(stack) as f32 >= situation.params().waiting_army && enemies.count() <= 1
    };
    option.captures().iter().any(|&tile| board.is_enemy(tile))
        && option.moves().first().is_some_and(|mv| is_waiting(mv.from))
}

/// The ordinary plans as the knapsack sees them. One that outlasts the round counts for the part that fits.
fn outside_options(situation: &Situation<'_>, plans: &[Plan], ids: &[usize]) -> Vec<OutsideOption> {
    let competes = |plan: &Plan| plan.priority == Priority::Ordinary && plan.can_start(situation.board());
    let option = |(id, plan): (usize, &Plan)| {
        let turns = plan.turns().min(situation.turns_left());
        let value = situation.committed_value(plan) * turns as f32 / plan.turns() as f32;

        value.is_finite().then(|| OutsideOption::new(id, turns, value).using(&plan.uses).in_group(group(plan)))
    };
    ids.iter().copied().zip(plans).filter(|(_, plan)| competes(plan)).filter_map(option).collect()
}

/// An id for each plan that stays the same from turn to turn, so that the search can resume where it stopped.
fn ids(plans: &[Plan]) -> Vec<usize> {
    let earlier_alternatives =
        |place: usize| plans[..place].iter().filter(|other| other.name == plans[place].name).count();
    plans.iter().enumerate().map(|(place, plan)| group(plan).wrapping_add(earlier_alternatives(place))).collect()
}

fn group(plan: &Plan) -> usize {
    fxhash::hash(plan.name)
}
