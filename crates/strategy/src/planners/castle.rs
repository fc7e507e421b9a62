use generals_gather::Gather;
use generals_map::{Army, Budget, Terrain, Tile};

use crate::stance::Aim;
use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "castle";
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
            let plan = (1..=gather.turns()).find(suffices).map(|turns| gather.within(turns));
            let name = if board.is_enemy(tile) { CONTEST } else { NAME };
            proposals.extend(plan.map(|tree| Plan::new(name, tree.moves().iter().copied(), worth)));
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
        return Some(
            params.enemy_castle * if situation.stance.aim() == Aim::Contest { params.contest_zeal } else { 1.0 },
        );
    }
    // A route crosses a neutral castle only if there is no other, so no kill comes without it.
    if situation.route.as_ref().is_some_and(|route| route.tiles().contains(&tile)) {
        return Some(params.kill);
    }
    investment(tile, price, situation)
}

/// What a castle on `tile` for `price` army gains, if we can hold it and still meet the enemy's attack.
pub(super) fn investment(tile: Tile, price: Army, situation: &Situation<'_>) -> Option<f32> {
    let params = situation.params();
    let ours = situation.home.to_enter(tile)? as f32;
    let Some(target) = &situation.target else { return Some(params.castle) };
    let theirs = target.steps.to_enter(tile).map_or(f32::INFINITY, |steps| steps as f32);
    let depth = situation.route.as_ref().map_or(0.0, |route| route.turns() as f32);
    let cover = (situation.spare() - price) as f32 + params.castle_depth * depth - params.castle_reserve;
    let exposure = ours / (ours + theirs);
    let value = params.castle * (1.0 - exposure) - params.castle_army * price as f32;
    (cover >= params.castle_caution * target.spare() as f32 && exposure <= params.castle_reach && value > 0.0)
        .then_some(value)
}
