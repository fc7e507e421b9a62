//! The features of the situation that tell how the other seats stand: who leads, who fights whom, and our ally.

use generals_fog::Opponent;
use generals_map::{Army, Side};

use super::circumstances::{OUT_OF_REACH, steps};
use crate::Situation;
use generals_planning::{Habits, Target, production, production_of, spare_of};

generals_eval::terms! {
    /// A lead is the logarithm of a ratio, and a walk is in tens of steps. Recent means in about the last round.
    pub(super) struct Seats {
        /// The land that we recently gained, as a share of ours.
        our_growth,
        /// The same for the target.
        target_growth,
        /// The army that the target recently lost against us, as a share of our production.
        target_fights_us,
        /// The army that it recently lost against others, as a share of its production.
        target_fights_others,
        /// Whether it has surrendered.
        target_surrendered,
        /// Its lead in army over the mean opponent.
        target_standing,
        /// The share of the opponents that have more army than we have.
        rank,
        /// Our lead in army over the largest opponent.
        lead_over_leader,
        /// Our lead in production over the most productive opponent.
        production_over_leader,
        /// Our lead in army over the mean opponent.
        lead_over_mean,
        /// The number of opponents that we have met.
        met,
        /// The number of those that have seen our general.
        know_our_general,
        /// The army that we recently lost against all but the target, as a share of our production.
        other_fronts_cost,
        /// Whether there is a second neighbour.
        second_front,
        /// Our lead in spare army over it.
        second_lead,
        /// Our largest stack's lead over its own.
        second_stack_lead,
        /// The walk between our general and its own.
        second_distance,
        /// The walk from our largest stack to its general.
        second_from_stack,
        /// The army that it recently lost against others, as a share of its production.
        second_fights_others,
        /// Whether we have seen its general.
        second_found,
        /// Whether we have an ally in play.
        has_ally,
        /// Our side's lead in army over all opponents together.
        side_lead,
        /// Our lead in spare army over the ally.
        ally_lead,
        /// Our largest stack's lead over the ally's.
        ally_stack_lead,
        /// The walk between our general and the ally's.
        ally_distance,
        /// The walk from the ally's largest stack to the target's general.
        ally_stack_to_target,
        /// Whether the ally needs army for its general.
        ally_calls,
        /// Whether an operation is agreed with the ally.
        operation_agreed,
        /// The turns until it is launched.
        operation_turns,
    }
}

impl Seats {
    pub(super) fn of(situation: &Situation<'_>, habits: &Habits) -> Self {
        let (score, opponents) = (situation.observation().my_score(), situation.belief().opponents());
        let our_production = production(score.land, situation.structures());
        let armies = opponents.clone().map(|opponent| opponent.score().army as f32);
        let (count, total) = (armies.clone().count().max(1) as f32, armies.clone().sum::<f32>());
        let share = |is_so: fn(&Opponent<'_>) -> bool| opponents.clone().filter(is_so).count() as f32;
        let others = opponents.clone().map(Opponent::seat).filter(|&seat| situation.target() != Some(seat));
        let mut seats = Self {
            our_growth: habits.of(situation.board().viewer()).land_gained / (10 + score.land) as f32,
            rank: armies.clone().filter(|&army| army > score.army as f32).count() as f32 / count,
            lead_over_leader: lead(score.army as f32, armies.fold(0.0, f32::max)),
            production_over_leader: lead(our_production, opponents.clone().map(production_of).fold(0.0, f32::max)),
            lead_over_mean: lead(score.army as f32, total / count),
            met: share(|opponent| opponent.first_contact().is_some()),
            know_our_general: share(|opponent| opponent.has_seen_our_general()),
            other_fronts_cost: others.map(|seat| habits.of(seat).lost_to_us).sum::<f32>() / our_production,
            ..Self::default()
        };
        if let [target, others @ ..] = &situation.assessment().targets[..] {
            let (habit, theirs) = (habits.of(target.opponent.seat()), target.opponent.score());
            seats.target_growth = habit.land_gained / (10 + theirs.land) as f32;
            seats.target_fights_us = habit.lost_to_us / our_production;
            seats.target_fights_others = habit.lost_to_others / target.production();
            seats.target_surrendered = f32::from(theirs.eliminated);
            seats.target_standing = lead(theirs.army as f32, total / count);
            if let Some(second) = others.first() {
                seats.add_second_front(second, situation, habits);
            }
        }
        seats.add_ally(situation, total);
        seats
    }

    fn add_second_front(&mut self, second: &Target<'_>, situation: &Situation<'_>, habits: &Habits) {
        let stack = situation.largest_stack();
        self.second_front = 1.0;
        self.second_lead = lead(situation.spare() as f32, second.spare() as f32);
        self.second_stack_lead = lead(situation.board().army(stack) as f32, second.largest_stack() as f32);
        self.second_distance = steps(&situation.home, second.tile);
        self.second_from_stack = steps(&second.steps, stack);
        self.second_fights_others = habits.of(second.opponent.seat()).lost_to_others / second.production();
        self.second_found = f32::from(second.opponent.general().is_some());
    }

    fn add_ally(&mut self, situation: &Situation<'_>, enemy_army: f32) {
        let (board, observation) = (situation.board(), situation.observation());
        let mut scores = observation.scores.entries();
        let ally = scores.find(|&(seat, score)| board.side_of(Some(seat)) == Side::Ally && !score.eliminated);
        let Some((seat, &score)) = ally else { return };
        let stack = board.land(seat).iter().max_by_key(|&tile| board.army(tile));
        let army: Army = stack.map_or(0, |tile| board.army(tile));
        let way = stack.zip(situation.assessment().targets.first());
        self.has_ally = 1.0;
        self.side_lead = lead((observation.my_score().army + score.army) as f32, enemy_army);
        self.ally_lead = lead(situation.spare() as f32, spare_of(score) as f32);
        self.ally_stack_lead = lead(board.army(situation.largest_stack()) as f32, army as f32);
        self.ally_distance = board.general(seat).map_or(OUT_OF_REACH, |general| steps(&situation.home, general));
        self.ally_stack_to_target = way.map_or(OUT_OF_REACH, |(stack, target)| steps(&target.steps, stack));
        self.ally_calls = f32::from(situation.team.call.is_some());
        if let Some(operation) = situation.team.operation {
            (self.operation_agreed, self.operation_turns) =
                (1.0, operation.turn.saturating_sub(board.turn()) as f32 / 10.0);
        }
    }
}

/// The logarithm of `ours` against `theirs`. Where both are small, neither leads by much.
pub(super) fn lead(ours: f32, theirs: f32) -> f32 {
    ((ours + 5.0) / (theirs + 5.0)).ln()
}
