use generals_gather::Gather;
use generals_map::{Army, Budget, Terrain, Tile};

use crate::{Goal, Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "garrison";
/// The longest walk of an enemy stack against which a castle is guarded.
const LONGEST_WALK: u32 = 8;

/// Gathers onto the castle of ours that an enemy stack in sight would take first.
#[derive(Clone)]
pub(crate) struct Garrison;

impl Planner for Garrison {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share / 2.0
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, Some(encounter)) = (situation.board(), situation.assessment().encounter) else { return };
        let walk = |castle: Tile| castle.manhattan(encounter.theirs);
        // Each tile on its way costs the stack two: one to take it, and one that stays behind.
        let lack = |castle: Tile| board.army(encounter.theirs) - 2 * Army::from(walk(castle) - 1) - board.army(castle);
        let castles = situation.land.iter().filter(|&tile| board[tile].terrain() == Terrain::Castle);
        let threatened = castles.filter(|&castle| walk(castle) <= LONGEST_WALK && lack(castle) > 0);
        let Some(castle) = threatened.min_by_key(|&castle| walk(castle)) else { return };
        let problem = Gather::to(board, castle).own_tiles_only().forbid(proposals.held()).turns(walk(castle) + 1);
        let tree = problem.solve_within(budget).ok().and_then(|gather| gather.delivering(lack(castle)));
        proposals.extend(tree.map(|tree| Plan::new(NAME, tree.moves().to_vec(), 0.0).with_goal(Goal::Gather(castle))));
    }
}
