use generals_map::{Budget, Terrain};

use crate::{Plan, Planner, Proposals, Situation};

/// Storms a neutral castle that blocks the only route to the enemy.
pub(super) struct Castle;

impl Planner for Castle {
    fn name(&self) -> &'static str {
        "castle"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let board = situation.board();
        let storm = || {
            let mut route = situation.route_from(situation.land.iter().max_by_key(|&tile| board.army(tile))?)?;
            let gate = route.tiles().iter().position(|&tile| !situation.open.contains(tile))?;
            route.truncate(gate as u32);
            situation.arriving(&route).filter(|_| board[route.end()].terrain() == Terrain::Castle)?;
            Some(Plan::new("castle", route.moves(), 3.0 * route.turns() as f32))
        };
        proposals.extend(storm());
    }
}
