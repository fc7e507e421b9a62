//! The chance that an attack takes a general. Planners and the judge share this one model.

use generals_fog::Opponent;
use generals_map::{Army, Tile, growth};

use super::{LEAST_CHANCE, Target};
use crate::Params;

/// The steps from a general within which a stack is as good as there: one of ours finds it, and one of theirs guards it.
pub const NEAR_A_GENERAL: u32 = 3;

/// A stack of ours as it is about to enter a tile.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// The tile that it enters.
    pub tile: Tile,
    /// The army that it brings.
    pub army: Army,
    /// The turns from now until it is there.
    pub turns: u32,
    /// Those of them for which the defender has watched it come.
    pub warning: u32,
}

/// What an attack on one target is up against.
#[derive(Debug)]
pub struct Odds<'a> {
    params: &'a Params,
    /// Where the general may be, with the chance of each place.
    pub places: Vec<(Tile, f32)>,
    /// The army on the general, known or estimated.
    pub garrison: f32,
    /// The defender's stacks in sight, each with its steps from the general.
    stacks: Vec<(u32, f32)>,
    hidden_stack: f32,
    /// The spare army that is not on the general, in all and for each tile.
    afield: f32,
    per_tile: f32,
}

impl<'a> Odds<'a> {
    pub(super) fn new(target: &Target<'_>, params: &'a Params) -> Self {
        let (opponent, spare) = (target.opponent, target.spare() as f32);
        // Where an ally has placed the general, it knows better.
        let is_told = opponent.guess() != Some(target.tile);
        let places = if is_told { vec![(target.tile, 1.0)] } else { places_of(opponent) };
        let placed = opponent.stacks().filter(|stack| stack.places().len() == 1);
        let stacks = placed.filter_map(|it| Some((target.steps.to(it.last_tile())?, (it.army() - 1) as f32)));
        let garrison = opponent.garrison() as f32;
        Self {
            params,
            places,
            garrison,
            stacks: stacks.collect(),
            hidden_stack: target.hidden_stack(),
            afield: (spare - garrison).max(0.0),
            per_tile: spare / opponent.score().land.max(1) as f32,
        }
    }

    /// The chance that `army` takes the general if it hits it in `turns`, after `warning`.
    pub fn of_hit(&self, army: f32, turns: u32, warning: u32) -> f32 {
        let params = self.params;
        let seen: f32 = self.stacks.iter().filter(|(steps, _)| (1..=warning).contains(steps)).map(|it| it.1).sum();
        let alertness = (warning as f32 / params.full_warning).min(1.0);
        let gathered = params.gather_response * self.per_tile * warning as f32;
        let response = (seen + self.hidden_stack * alertness + gathered).min(self.afield);
        let defence = self.garrison + response + params.defence_growth * turns as f32;
        1.0 / (1.0 + ((defence - army) / (1.0 + params.defence_doubt * defence)).exp())
    }

    /// The chance that a stack that makes these `approaches` finds the general and takes it.
    pub fn of_walk(&self, approaches: &[Approach]) -> f32 {
        let at = |&(place, chance): &(Tile, f32)| {
            let nearest = approaches.iter().rev().min_by_key(|approach| approach.tile.manhattan(place))?;
            let steps = Some(nearest.tile.manhattan(place)).filter(|&steps| steps <= NEAR_A_GENERAL)?;
            let army = nearest.army as f32 - steps as f32 * (2.0 + self.per_tile);
            Some(chance * self.of_hit(army, nearest.turns + steps, nearest.warning + steps))
        };
        self.places.iter().filter_map(at).sum()
    }

    /// Of the gathers of up to `most_turns` that come before a `walk`, the length whose `chance` is best for the time
    /// that it takes, and the shortest that has half of that chance.
    pub fn lengths(&self, most_turns: u32, walk: u32, chance: impl Fn(u32) -> f32) -> Vec<u32> {
        let lengths = (0..=most_turns).filter(|&turns| turns + walk > 0);
        // A strike stakes the army of a whole round, besides its own turns.
        let rate = |turns: u32| chance(turns) / (turns + walk + growth::ROUND) as f32;
        let best = lengths.clone().max_by(|&one, &other| rate(one).total_cmp(&rate(other)));
        let Some(best) = best.filter(|&turns| self.is_worth_a_look(chance(turns))) else { return Vec::new() };
        lengths
            .take_while(|&turns| turns < best)
            .find(|&turns| 2.0 * chance(turns) >= chance(best))
            .into_iter()
            .chain([best])
            .collect()
    }

    /// Whether the judge might choose an attack with this `chance`.
    pub fn is_worth_a_look(&self, chance: f32) -> bool {
        chance >= self.params.last_chance
    }
}

/// Where the general of `opponent` may well be, with the chance of each place.
pub fn places_of(opponent: Opponent<'_>) -> Vec<(Tile, f32)> {
    let chances = opponent.posterior().probabilities().entries().map(|(tile, &chance)| (tile, chance));
    chances.filter(|&(_, chance)| chance > LEAST_CHANCE).collect()
}
