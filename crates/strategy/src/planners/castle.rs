use generals_gather::Gather;
use generals_map::{Army, Budget, Path, Side, Terrain, Tile, TileSet};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "castle";
/// The name of a plan for a castle of the enemy's.
const CONTEST: &str = "contest";

/// Gathers onto the most promising neutral castle, the enemy's most promising, and one that blocks the only route.
#[derive(Clone)]
pub(super) struct Castle;

impl Planner for Castle {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.army() < situation.spare());
        let best = |side: Side| {
            let sites = castles.iter().filter(|&tile| board.side(tile) == side);
            sites.max_by_key(|&tile| promise(tile, board.army(tile), situation))
        };
        // A route crosses a neutral castle only if there is no other.
        let route = situation.route().into_iter().flat_map(Path::tiles).copied();
        let blocking =
            route.filter(|&tile| !situation.open.contains(tile)).take(1).filter(|&tile| castles.contains(tile));
        let prizes: TileSet = [Side::Neutral, Side::Enemy].into_iter().filter_map(best).chain(blocking).collect();
        let units = budget.remaining() / 2;
        for tile in &prizes {
            let (name, goal) =
                if board.is_enemy(tile) { (CONTEST, Goal::Contest(tile)) } else { (NAME, Goal::Castle(tile)) };
            let most_turns = situation.turns_allowed(goal).unwrap_or(params.castle_turns as u32);
            let problem = Gather::to(board, tile).forbid(proposals.held()).turns(most_turns);
            let Ok(gather) = budget.lend(units, |part| problem.solve_within(part)) else { continue };
            let suffices = |&turns: &u32| gather.army_in(turns) > board.army_in(tile, turns);
            let plan =
                |turns| Plan::new(name, gather.within(turns).moves().to_vec(), params.enemy_castle).with_goal(goal);
            proposals.extend((1..=gather.turns()).find(suffices).map(plan));
        }
    }
}

/// How good a place `tile` is for a castle at `price`, in army: cheap, near our stack and our land, and far from theirs.
pub(super) fn promise(tile: Tile, price: Army, situation: &Situation<'_>) -> Army {
    let shelter = situation.frontier().to_enter(tile).unwrap_or(u32::MAX).min(situation.params().castle_shelter as u32);
    let outside =
        if situation.land.contains(tile) { None } else { situation.land.iter().map(|ours| ours.manhattan(tile)).min() };
    3 * Army::from(shelter) - price - Army::from(situation.largest_stack().manhattan(tile) + 3 * outside.unwrap_or(0))
}
