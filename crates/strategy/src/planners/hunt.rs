use generals_combat::{Combat, Quarry, Strike};
use generals_fog::Opponent;
use generals_map::{Army, Budget, Tile, TileSet, growth};

use crate::forecast::Forecast;
use crate::{Params, Plan, Planner, Proposals, Situation};
use generals_planning::{places_of, spare_of};

const NAME: &str = "hunt";

/// Walks our largest stack past the likely places of each target's general, while that is unseen.
#[derive(Clone)]
pub(crate) struct Hunt;

impl Planner for Hunt {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let is_unseen = |opponent: Opponent<'_>| opponent.general().is_none();
        let found = hunts(proposals.held(), growth::ROUND / 2, is_unseen, situation, budget);
        proposals.extend(found.into_iter().map(|(plan, _)| plan));
    }
}

/// For each target that `is_wanted`, the best hunt of at most `turns` by a stack that is not `held`, with its chance
/// of a kill.
pub(crate) fn hunts(
    held: &TileSet,
    turns: u32,
    is_wanted: fn(Opponent<'_>) -> bool,
    situation: &Situation<'_>,
    budget: &mut Budget,
) -> Vec<(Plan, f32)> {
    let (board, mut plans) = (situation.board(), Vec::new());
    let Some(stack) = situation.largest_stack_but(held) else { return plans };
    let (combat, units) = (Combat::new(board, situation.rules()).horizon(turns), budget.remaining() / 2);
    for (target, odds) in situation.assessment().targets_with_odds().filter(|(target, _)| is_wanted(target.opponent)) {
        let garrison = target.opponent.garrison();
        if target.steps.to(stack).is_none_or(|steps| board.army(stack) <= garrison + Army::from(steps)) {
            continue;
        }
        let found = budget.lend(units, |part| search(&combat, stack, target.opponent, &odds.places, part));
        let Some(strike) = found else { continue };
        let mut plan = Plan::new(NAME, strike.path.moves(), 0.0).with_goal(target.goal());
        let chance = Forecast::of(&plan, situation).kill;
        plan.value = chance * target.production();
        plans.push((plan, chance));
    }
    plans
}

/// The walk of `stack` that is likeliest to find the general of `opponent` and take it.
///
/// It is [`Combat::strike`], with the places and the army that the belief gives.
pub fn search_for_general(
    combat: &Combat<'_>,
    stack: Tile,
    opponent: Opponent<'_>,
    budget: &mut Budget,
) -> Option<Strike> {
    search(combat, stack, opponent, &places_of(opponent), budget)
}

fn search(
    combat: &Combat<'_>,
    stack: Tile,
    opponent: Opponent<'_>,
    places: &[(Tile, f32)],
    budget: &mut Budget,
) -> Option<Strike> {
    let places: Vec<(Tile, f64)> = places.iter().map(|&(tile, chance)| (tile, chance.into())).collect();
    let (garrison, score) = (opponent.garrison(), opponent.score());
    let afield = if score.eliminated { 0 } else { (spare_of(score) - garrison).max(0) };
    combat.strike(stack, &Quarry::new(&places, garrison, afield), budget)
}
