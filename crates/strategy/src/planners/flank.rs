use generals_gather::Gather;
use generals_map::{Army, Budget, Path, TileSet, growth};

use crate::{Params, Plan, Planner, Proposals, Situation};
use generals_planning::walk;

const NAME: &str = "flank";

/// Goes round to the target's general through land that the target cannot see.
///
/// The way is long, but each step takes a tile, the target has little warning, and the trail does not point home.
#[derive(Clone)]
pub(crate) struct Flank;

impl Planner for Flank {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let quarry = situation.assessment().targets_with_odds().next().filter(|_| board.turn() >= growth::ROUND);
        let Some(((target, odds), stack)) = quarry.zip(situation.largest_stack_but(proposals.held())) else { return };
        let least_walk = target.steps.to(stack).unwrap_or(growth::ROUND);
        if !odds.is_worth_a_look(odds.of_hit(situation.spare() as f32, least_walk, 1)) {
            return;
        }
        let Some(route) = target.hidden_route_from(stack) else { return };
        let ours = route.tiles().iter().take_while(|&&tile| situation.land.contains(tile)).count();
        let Some(walk) = Path::through(route.tiles()[ours.saturating_sub(1)..].iter().copied()) else { return };
        let between = walk.tiles().get(1..walk.turns() as usize).unwrap_or_default();
        let warning = between.iter().skip_while(|&&tile| !target.watches(tile)).count() as u32;
        let brought = board[walk.start()].spare() + between.iter().map(|&tile| walk::gain(board, tile)).sum::<Army>();
        let chance_with = |army: Army, turns: u32| odds.of_hit((brought + army) as f32, turns + walk.turns(), warning);
        if !odds.is_worth_a_look(chance_with(situation.spare() - board[walk.start()].spare(), walk.turns())) {
            return;
        }

        let allowed = situation.turns_allowed(target.goal()).map(|turns| turns.saturating_sub(walk.turns()));
        let forbidden = *proposals.held() | walk.tiles().iter().copied().collect::<TileSet>();
        let problem = Gather::to(board, walk.start()).own_tiles_only().forbid(&forbidden);
        let Ok(gather) = problem.turns(allowed.unwrap_or(params.strike_turns as u32)).solve_within(budget) else {
            return;
        };
        let chance = |turns: u32| chance_with(gather.army_in(turns), turns);
        for turns in odds.lengths(gather.turns(), walk.turns(), chance) {
            let tree = gather.within(turns);
            let moves = tree.moves().iter().copied().chain(walk.moves());
            proposals.add(Plan::new(NAME, moves, chance(turns) * target.production()).with_goal(target.goal()));
        }
    }
}
