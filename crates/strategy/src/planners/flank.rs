use generals_gather::Gather;
use generals_map::{Army, Budget, Path, Side, Tile, TileSet, growth};

use crate::odds::{Odds, best_length, least_worth};
use crate::{Params, Plan, Planner, Proposals, Situation};

const NAME: &str = "flank";

/// Goes round to the target's general through land that the target cannot see, so that it has little warning.
///
/// The way is long, but each step takes a tile. It sets out whenever the odds are good, without waiting for the launch.
pub(super) struct Flank;

impl Planner for Flank {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let Some(target) = situation.target.as_ref().filter(|_| board.turn() >= growth::ROUND) else { return };
        let begun = situation.under_way().filter(|plan| plan.name == NAME);
        let stack = situation.largest_stack_but(proposals.held());
        let Some(route) = stack.and_then(|stack| target.hidden_route_from(stack)) else { return };
        let ours = route.tiles().iter().take_while(|&&tile| situation.land.contains(tile)).count();
        let Some(walk) = Path::through(route.tiles()[ours.saturating_sub(1)..].iter().copied()) else { return };
        let odds = Odds::new(situation, target, &route);
        let least = params.flank_boldness * least_worth(situation, begun.is_some());
        // An ally's army is not ours to count on.
        let gain = |&tile: &Tile| match board.side(tile) {
            Side::Mine => board.army(tile) - 1,
            Side::Ally => -1,
            Side::Enemy | Side::Neutral => -board.army(tile) - 1,
        };
        let between = walk.tiles().get(1..walk.turns() as usize).unwrap_or_default();
        let brought = board[walk.start()].spare() + between.iter().map(gain).sum::<Army>();
        if odds.worth(situation.spare() + brought.min(0), walk.turns()) < least {
            return;
        }

        let most_turns = begun.map_or(params.strike_turns as u32, |plan| plan.turns().saturating_sub(walk.turns()));
        let forbidden = *proposals.held() | walk.tiles().iter().copied().collect::<TileSet>();
        let problem = Gather::to(board, walk.start()).own_tiles_only().forbid(&forbidden).turns(most_turns);
        let Ok(gather) = problem.solve_within(budget) else { return };
        let worth = |turns: u32| odds.worth(brought + gather.army_in(turns), turns + walk.turns());
        let Some(turns) = best_length(gather.turns(), walk.turns(), least, worth, params) else { return };
        let captures: f32 = between.iter().map(|&tile| situation.values()[tile]).sum();
        let tree = gather.within(turns);
        let plan = Plan::new(NAME, tree.moves().iter().copied().chain(walk.moves()), worth(turns) + captures);
        proposals.add(plan.for_a_general().starting_by(board.turn()));
    }
}
