//! The chance that an attack takes the target's general.

use generals_map::{Army, Distances, Path, Tile};

use crate::target::Target;
use crate::{Params, Situation};

/// The steps from the guess within which a stack that arrives there still finds the general in time.
const SEARCH_RADIUS: u32 = 3;

/// What an attack on the target is up against.
pub(crate) struct Odds<'a> {
    params: &'a Params,
    /// What the kill is worth, times the chance that the general is found.
    prize: f32,
    garrison: f32,
    /// The army that the defender brings home once it sees the stack.
    response: f32,
    /// The expected loss from leaving our own general.
    exposure: f32,
}

impl<'a> Odds<'a> {
    /// The odds for a stack that takes `route`.
    pub(crate) fn new(situation: &Situation<'a>, target: &Target<'_>, route: &Path) -> Self {
        let (board, params, opponent) = (situation.board(), situation.params(), target.opponent);
        let nearby = Distances::within(board.size(), [target.tile], &situation.open, SEARCH_RADIUS);
        let near_guess = opponent.posterior().within(&nearby.reached().iter().copied().collect());
        let found = if opponent.general().is_some() { 1.0 } else { params.find_chance * near_guess };

        let is_unseen = |tile: &&Tile| !target.watches(**tile);
        let warning = route.tiles().iter().skip_while(is_unseen).count().saturating_sub(1) as u32;
        let in_time = |tile| target.steps.to(tile).is_some_and(|steps| steps > 0 && steps <= warning);
        let stacks = opponent.stacks().filter(|stack| stack.places().len() == 1 && in_time(stack.last_tile()));
        let seen: Army = stacks.map(|stack| stack.army() - 1).sum();
        let garrison = opponent.garrison() as f32;
        let per_tile = target.spare() as f32 / opponent.score().land.max(1) as f32;
        let gathered = params.gather_response * per_tile * warning as f32;
        let alertness = (warning as f32 / params.full_warning).min(1.0);
        let ready = seen as f32 + params.hidden_response * target.hidden_stack() * alertness;
        Self {
            params,
            prize: found * situation.stance.kill(params),
            garrison,
            response: (ready + gathered).min((target.spare() as f32 - garrison).max(0.0)),
            exposure: exposure(situation, route.turns()),
        }
    }

    /// What it is worth to arrive with `army` in `turns`.
    pub(crate) fn worth(&self, army: Army, turns: u32) -> f32 {
        let defence = self.garrison + self.response + self.params.defence_growth * turns as f32;
        let margin = (army as f32 - defence) / (1.0 + self.params.defence_doubt * defence);
        self.prize / (1.0 + (-margin).exp()) - self.exposure
    }
}

/// The expected loss from sending our stack on a walk of `turns`. There is none if it lands before any assault could.
pub(crate) fn exposure(situation: &Situation<'_>, turns: u32) -> f32 {
    let slipped = situation.cover.leashes().filter(|leash| leash.steps < turns);
    situation.params().strike_caution * slipped.map(|leash| leash.worth).fold(0.0, f32::max)
}

/// Of the gathers of up to `most_turns` that are worth `least`, the length that gains most for the time it takes.
pub(crate) fn best_length(
    most_turns: u32,
    walk: u32,
    least: f32,
    worth: impl Fn(u32) -> f32,
    params: &Params,
) -> Option<u32> {
    let rate = |turns: u32| worth(turns) / ((turns + walk) as f32 + params.strike_patience);
    let likely = (0..=most_turns).filter(|&turns| turns + walk > 0 && worth(turns) >= least);
    likely.max_by(|&one, &other| rate(one).total_cmp(&rate(other)))
}

/// The least worth for which an attack is proposed: lower for one that has `begun`, and lower when all in.
pub(crate) fn least_worth(situation: &Situation<'_>, begun: bool) -> f32 {
    let params = situation.params();
    let chance = if situation.stance.is_all_in() { params.all_in_kill_chance } else { params.least_kill_chance };
    params.kill * chance * if begun { params.strike_persistence } else { 1.0 }
}
