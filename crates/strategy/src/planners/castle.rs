use generals_gather::Gather;
use generals_map::{Budget, Terrain, Tile};

use super::investment::{investment, less_risk};
use crate::stance::Aim;
use crate::{Params, Plan, Planner, Proposals, Situation};

pub(super) const NAME: &str = "castle";
/// The name of a plan for a castle of the enemy's.
const CONTEST: &str = "contest";
/// How many of the most promising castles get a gather of their own.
const CANDIDATES: usize = 2;

/// Takes a castle that pays back and can be held: a neutral one, the enemy's, or one that blocks the only route.
pub(super) struct Castle;

impl Planner for Castle {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle) - situation.land;
        let mut prizes: Vec<(Tile, f32)> =
            castles.iter().filter_map(|tile| Some((tile, worth(tile, situation)?))).collect();
        let appeal = |&(tile, worth): &(Tile, f32)| {
            let is_under_way = situation
                .under_way()
                .is_some_and(|plan| [NAME, CONTEST].contains(&plan.name) && plan.uses.contains(tile));
            let steps = situation.land.iter().map(|ours| ours.manhattan(tile)).min().unwrap_or(0);
            worth * if is_under_way { 2.0 } else { 1.0 } - steps as f32
        };
        prizes.sort_by(|one, other| appeal(other).total_cmp(&appeal(one)));
        let units = budget.remaining() / CANDIDATES as u64;
        for (tile, worth) in prizes.into_iter().take(CANDIDATES) {
            let problem = Gather::to(board, tile).forbid(proposals.held()).turns(params.castle_turns as u32);
            let Ok(gather) = budget.lend(units, |part| problem.solve_within(part)) else { continue };
            let suffices = |&turns: &u32| gather.army_in(turns) > board.army_in(tile, turns);
            let Some(turns) = (1..=gather.turns()).find(suffices) else { continue };
            let plan = |name| Plan::new(name, gather.within(turns).moves().iter().copied(), worth);
            proposals.extend(if board.is_enemy(tile) {
                Some(plan(CONTEST))
            } else {
                less_risk(plan(NAME), tile, 0, situation)
            });
        }
    }
}

/// What taking the castle on `tile` gains, if we should.
fn worth(tile: Tile, situation: &Situation<'_>) -> Option<f32> {
    let (board, params) = (situation.board(), situation.params());
    let price = board.army(tile) + 1;
    if board.is_friendly(tile) || price > situation.spare() {
        return None;
    }
    if board.is_enemy(tile) {
        let zeal = if situation.stance.aim() == Aim::Contest { params.contest_zeal } else { 1.0 };
        return Some(zeal * situation.values()[tile]);
    }
    // A route crosses a neutral castle only if there is no other, so no kill comes without it.
    if situation.route.as_ref().is_some_and(|route| route.tiles().contains(&tile)) {
        return Some(params.kill);
    }
    investment(tile, price, situation)
}
