use generals_gather::Gather;
use generals_map::{Budget, Path, Side, Terrain, TileSet};

use super::sites;
use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "castle";
/// The name of a plan for a castle of the enemy's.
const CONTEST: &str = "contest";

/// Gathers onto the most promising neutral castles, the enemy's most promising, and one that blocks the only route.
#[derive(Clone)]
pub(crate) struct Castle;

impl Planner for Castle {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        3.0 * params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let castles = board.tiles_where(|cell| cell.terrain() == Terrain::Castle && cell.army() < situation.spare());
        let best =
            |side: Side| sites::most_promising(&(castles & board.tiles_of(side)), |tile| board.army(tile), situation);
        // A route crosses a neutral castle only if there is no other.
        let route = situation.route().into_iter().flat_map(Path::tiles).copied();
        let blocking =
            route.filter(|&tile| !situation.open.contains(tile)).take(1).filter(|&tile| castles.contains(tile));
        let prizes: TileSet = (best(Side::Neutral) | best(Side::Enemy)).iter().chain(blocking).collect();
        let units = budget.remaining() / prizes.len().max(2) as u64;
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
