use generals_map::{Budget, Tile, TileSet};

use crate::cover::{LEAST_STACK, Leash};
use crate::{Plan, Planner, Proposals, Situation};

const NAME: &str = "cover";

/// Guards the flanks: keeps the army that a defence would need within reach of the general, or brings it back.
pub(super) struct Cover;

impl Planner for Cover {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _budget: &mut Budget) {
        let least = situation.params().leash_worth;
        let is_attacking = situation.under_way().is_some_and(|plan| plan.goes_for_general);
        let slipped = situation.cover.slipped().filter(|leash| leash.worth >= least && !is_attacking);
        proposals.extend(slipped.and_then(|leash| walk_back(leash, situation)));
        let needed = situation.cover.leashes().filter(|leash| leash.worth >= least);
        if let Some(steps) = needed.map(|leash| leash.steps).min() {
            proposals.fence = fence(steps, situation);
        }
    }
}

/// The tiles that a stack would have to enter to get more than `steps` from the general.
fn fence(steps: u32, situation: &Situation<'_>) -> TileSet {
    let (board, home) = (situation.board(), &situation.home);
    let ring = |steps: u32| home.reached().iter().copied().filter(move |&tile| home.to(tile) == Some(steps));
    // A stack on the fence is free to go on, so there the fence steps back.
    let is_free = |tile: &Tile| board.is_mine(*tile) && board[*tile].spare() >= LEAST_STACK;
    let free: TileSet = ring(steps + 1).filter(is_free).collect();
    let behind = ring(steps).filter(|&tile| free.neighbours(tile).next().is_some());
    ring(steps + 1).filter(|&tile| !free.contains(tile)).chain(behind).collect()
}

/// Walks a stack that is too far out to the end of its leash.
fn walk_back(Leash { stack, steps, worth }: Leash, situation: &Situation<'_>) -> Option<Plan> {
    let mut path = situation.home.path_from(stack.tile)?;
    path.truncate(stack.steps - steps);
    Some(Plan::new(NAME, path.moves(), situation.params().return_trust * worth).starting_by(situation.board().turn()))
}
