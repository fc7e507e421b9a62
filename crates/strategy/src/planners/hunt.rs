use generals_combat::{Combat, Quarry};
use generals_map::{Army, Budget, Tile, TileSet};

use crate::odds::{exposure, least_worth};
use crate::{Plan, Planner, Priority, Proposals, Situation};

const NAME: &str = "hunt";
const HORIZON: u32 = 24;
/// Less likely places are not worth a detour.
const LEAST_CHANCE: f32 = 0.005;

/// Walks our largest stack past the likely places of an unseen general, when it would probably win there.
///
/// When our own general cannot be saved, a far smaller chance is enough.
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
        let held = if proposals.doom.is_some() { TileSet::new() } else { *proposals.held() };
        let Some(stack) = situation.largest_stack_but(&held) else { return };
        if target.steps.to(stack).is_none_or(|steps| board.army(stack) <= garrison + Army::from(steps)) {
            return;
        }
        let chances = target.opponent.posterior().probabilities().entries();
        let places: Vec<(Tile, f64)> = chances
            .filter(|&(_, &chance)| chance > LEAST_CHANCE)
            .map(|(tile, &chance)| (tile, chance.into()))
            .collect();
        let ready = garrison + (params.hunt_response * target.hidden_stack()) as Army;
        let mut quarry = Quarry::new(&places, ready, target.spare() - ready);
        quarry.half_gathered_in = params.half_gathered_in.into();
        let horizon = proposals.doom.map_or(HORIZON, |turns| turns + params.doom_grace as u32);
        let strike = Combat::new(board, situation.rules()).horizon(horizon).strike(stack, &quarry, budget);
        let Some(strike) = strike else { return };
        let kill = situation.stance.kill(params) * strike.kill_chance as f32;
        let plan = |value| Plan::new(NAME, strike.path.moves(), value).for_a_general().starting_by(board.turn());
        if proposals.doom.is_some() && strike.kill_chance as f32 >= params.last_chance {
            proposals.add(plan(kill).with_priority(Priority::Defence));
            return;
        }
        let worth = kill - exposure(situation, strike.path.turns());
        // A stack that would win wherever it finds the general loses nothing by looking.
        let is_sure = strike.kill_chance as f32 > params.sure_hunt * strike.find_chance as f32;
        if worth >= if is_sure { params.sure_hunt_worth } else { least_worth(situation, false) } {
            proposals.add(plan(worth + strike.path.moves().map(|mv| situation.values()[mv.to()]).sum::<f32>()));
        }
    }
}
