use generals_combat::{Combat, Quarry};
use generals_map::{Army, Budget, Tile};

use crate::{Plan, Planner, Proposals, Situation};

pub(crate) const NAME: &str = "hunt";
const HORIZON: u32 = 24;
/// Less likely places are not worth a detour.
const LEAST_CHANCE: f32 = 0.005;

/// Walks our largest stack past the likely places of an unseen general, when it would probably win there.
pub(super) struct Hunt;

impl Planner for Hunt {
    fn name(&self) -> &'static str {
        NAME
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let Some(target) = situation.target.as_ref().filter(|target| target.opponent.general().is_none()) else {
            return;
        };
        let garrison = target.opponent.garrison();
        let Some(stack) = (situation.land - *proposals.held()).iter().max_by_key(|&tile| board.army(tile)) else {
            return;
        };
        if target.steps.to(stack).is_none_or(|steps| board.army(stack) <= garrison + Army::from(steps)) {
            return;
        }
        let chances = target.opponent.posterior().probabilities().entries();
        let places: Vec<(Tile, f64)> = chances
            .filter(|&(_, &chance)| chance > LEAST_CHANCE)
            .map(|(tile, &chance)| (tile, chance.into()))
            .collect();
        let mut quarry = Quarry::new(&places, garrison, target.spare() - garrison);
        quarry.half_gathered_in = params.half_gathered_in.into();
        let strike = Combat::new(board, situation.rules()).horizon(HORIZON).strike(stack, &quarry, budget);
        let Some(strike) = strike.filter(|strike| strike.kill_chance as f32 >= params.least_kill_chance) else {
            return;
        };
        let captures: f32 = strike.path.moves().map(|mv| situation.values()[mv.to()]).sum();
        let value = situation.stance.kill(params) * strike.kill_chance as f32 + captures;
        proposals.add(Plan::new(NAME, strike.path.moves(), value).starting_by(board.turn()));
    }
}
