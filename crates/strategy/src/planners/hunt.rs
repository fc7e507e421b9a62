use generals_combat::{Combat, Quarry, Strike};
use generals_fog::Opponent;
use generals_map::{Army, Budget, Tile, TileSet, growth};

use crate::judge::Forecast;
use crate::situation::{places_of, spare_of};
use crate::{Params, Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "hunt";

/// Walks our largest stack past the likely places of each target's general.
///
/// When our own general cannot be saved, a small chance of killing first is the best defence.
#[derive(Clone)]
pub(super) struct Hunt;

impl Planner for Hunt {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        2.0 * params.combat_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, doom) = (situation.board(), proposals.doom);
        let held = if doom.is_some() { TileSet::new() } else { *proposals.held() };
        let Some(stack) = situation.largest_stack_but(&held) else { return };
        let combat = Combat::new(board, situation.rules()).horizon(doom.unwrap_or(growth::ROUND / 2));
        let units = budget.remaining() / 2;
        for (target, odds) in situation.prospect().quarries() {
            let garrison = target.opponent.garrison();
            let is_too_small =
                target.steps.to(stack).is_none_or(|steps| board.army(stack) <= garrison + Army::from(steps));
            if is_too_small || target.opponent.general().is_some() && doom.is_none() {
                continue;
            }
            let found = budget.lend(units, |part| search(&combat, stack, target.opponent, &odds.places, part));
            let Some(strike) = found else { continue };
            let mut plan = Plan::new(NAME, strike.path.moves(), 0.0).with_goal(target.goal());
            let chance = Forecast::of(&plan, situation).kill;
            plan.value = chance * target.production();
            let is_last_chance = doom.is_some() && odds.is_worth_a_look(chance);
            proposals.add(if is_last_chance { plan.with_priority(Priority::Defence) } else { plan });
        }
    }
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
