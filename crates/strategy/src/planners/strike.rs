use generals_gather::Gather;
use generals_map::{Army, Budget, Distances, Move, growth};

use crate::target::Target;
use crate::{Params, Plan, Planner, Proposals, Situation};

pub(crate) const NAME: &str = "strike";
/// The steps from the guess within which a stack that arrives there still finds the general in time.
const SEARCH_RADIUS: u32 = 3;
/// The turns of warning with which all of a defender's stacks get home.
const FULL_WARNING: f32 = 4.0;

/// Gathers straight at the target's general, known or guessed, when the chance of a kill pays for the turns.
pub(super) struct Strike;

impl Planner for Strike {
    fn name(&self) -> &'static str {
        NAME
    }

    fn share(&self, params: &Params) -> f32 {
        params.gather_share
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, budget: &mut Budget) {
        let (board, params) = (situation.board(), situation.params());
        let Some(target) = situation.target.as_ref().filter(|_| board.turn() >= growth::ROUND) else { return };
        let walk = situation.land.iter().filter_map(|tile| target.steps.to(tile)).min().unwrap_or(growth::ROUND);
        let odds = Odds::new(situation, target, walk);
        let begun = situation.under_way().filter(|plan| plan.name == NAME);
        let kill = situation.stance.kill(params);
        let least_worth =
            params.kill * params.least_kill_chance * if begun.is_some() { params.strike_persistence } else { 1.0 };
        if kill * odds.chance(situation.spare() - Army::from(walk), walk, params) < least_worth {
            return;
        }
        // A longer gather always looks a little surer, so a strike that has begun keeps its date.
        let most_turns = begun.map_or(walk + params.strike_turns as u32, Plan::turns);
        let problem = Gather::to(board, target.tile).forbid(proposals.held());
        let Ok(gather) = problem.turns(most_turns).solve_within(budget) else { return };
        let worth = |turns: u32| kill * odds.chance(gather.army_in(turns), turns, params);
        let rate = |turns: &u32| worth(*turns) / (*turns as f32 + params.strike_patience);
        let likely = (1..=gather.turns()).filter(|&turns| worth(turns) >= least_worth);
        let Some(turns) = likely.max_by(|one, other| rate(one).total_cmp(&rate(other))) else { return };
        let tree = gather.within(turns);
        let gain = |mv: &Move| if board.is_friendly(mv.from) { 0.0 } else { situation.values()[mv.from] };
        let value = worth(turns) + tree.moves().iter().map(gain).sum::<f32>();
        proposals.add(Plan::new(NAME, tree.moves().iter().copied(), value).starting_by(board.turn()));
    }
}

/// What a strike at the target is up against.
struct Odds {
    /// The chance that the general is found.
    found: f32,
    garrison: f32,
    /// The army that the defender brings home once it sees the stack.
    response: f32,
}

impl Odds {
    fn new(situation: &Situation<'_>, target: &Target<'_>, walk: u32) -> Self {
        let (board, params, opponent) = (situation.board(), situation.params(), target.opponent);
        let nearby = Distances::within(board.size(), [target.tile], &situation.open, SEARCH_RADIUS);
        let near_guess = opponent.posterior().within(&nearby.reached().iter().copied().collect());
        let found = if opponent.general().is_some() { 1.0 } else { params.find_chance * near_guess };

        let lead = situation.land.iter().max_by_key(|&tile| board.army(tile));
        let route = lead.and_then(|tile| target.route_from(tile));
        let warning = route.map_or(walk, |route| {
            let is_watched = |tile| board.size().sight(tile).any(|watcher| board.is_enemy(watcher));
            route.tiles().iter().skip_while(|&&tile| !is_watched(tile)).count().saturating_sub(1) as u32
        });
        let in_time = |tile| target.steps.to(tile).is_some_and(|steps| steps > 0 && steps <= warning);
        let stacks = opponent.stacks().filter(|stack| stack.places().len() == 1 && in_time(stack.last_tile()));
        let seen: Army = stacks.map(|stack| stack.army() - 1).sum();
        let garrison = opponent.garrison() as f32;
        let hidden_stack = (opponent.likely_stack() as f32).min(opponent.hidden_spare() as f32 - garrison).max(0.0);
        let per_tile = target.spare() as f32 / opponent.score().land.max(1) as f32;
        let gathered = params.gather_response * per_tile * warning as f32;
        let ready = (seen as f32 + params.hidden_response * hidden_stack) * (warning as f32 / FULL_WARNING).min(1.0);
        Self { found, garrison, response: (ready + gathered).min((target.spare() as f32 - garrison).max(0.0)) }
    }

    /// The chance that `army`, arriving in `turns`, takes the general.
    fn chance(&self, army: Army, turns: u32, params: &Params) -> f32 {
        let defence = self.garrison + self.response + params.defence_growth * turns as f32;
        let margin = (army as f32 - defence) / (1.0 + params.defence_doubt * defence);
        self.found / (1.0 + (-margin).exp())
    }
}
