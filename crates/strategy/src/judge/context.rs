//! The terms of the situation, on which the weight of each term of a plan depends.

use generals_game::Scoring;
use generals_map::growth::ROUND;

use super::seats::lead;
use crate::Situation;
use generals_planning::{Habits, production, production_of};

/// The steps from a general to enemy land in the middle of a game.
const USUAL_DEPTH: f32 = 6.0;

generals_eval::terms! {
    /// Each is about −1 to 1.
    pub(super) struct Context {
        /// The weight in any situation. Each other column is added to it, times its term of the situation.
        always,
        /// How far the round has gone.
        round,
        /// Whether the land bonus has just been paid.
        round_start,
        /// Whether it is about to be.
        round_end,
        /// How young the game is: 1 on turn 50, and nothing from turn 300.
        youth,
        /// Our army against the target's.
        lead,
        /// How far our production is ahead, so that holding wins.
        holding,
        /// How far it is behind, so that only going all in does.
        all_in,
        /// Whether the target has more castles to contest.
        contesting,
        /// Our largest stack against the target's.
        stack_lead,
        /// Whether the target has seen our general.
        exposed,
        /// Whether we have yet to meet it.
        unmet,
        /// How much it has preferred land to gathering.
        their_greed,
        /// How much its stacks have made for our general.
        their_aggression,
        /// How thick our army lies on our land.
        wealth,
        /// How many more neighbours we have than one.
        fronts,
        /// Whether a first kill would lift our place.
        needs_kill,
        /// How far enemy land is from our general.
        depth,
        /// How many castles we own.
        invested,
        /// How far the leader's production is ahead of the target's.
        outgrown,
    }
}

impl Context {
    pub(super) fn of(situation: &Situation<'_>, habits: &Habits) -> Self {
        let (board, score) = (situation.board(), situation.observation().my_score());
        let (turn, round) = (board.turn() as f32, ROUND as f32);
        let progress = turn % round / round;
        let structures = situation.structures();
        let depth = situation.frontier().to(situation.general());
        let time = Self {
            always: 1.0,
            round: 2.0 * progress - 1.0,
            round_start: (1.0 - 6.0 * progress).max(0.0),
            round_end: (6.0 * progress - 5.0).max(0.0),
            youth: (1.2 - turn / (5.0 * round)).clamp(0.0, 1.0),
            wealth: (situation.spare() as f32 / score.land.max(1) as f32 / 4.0).tanh(),
            depth: depth.map_or(1.0, |steps| (steps as f32 / USUAL_DEPTH - 1.0).min(1.0)),
            invested: (structures.saturating_sub(1) as f32 / 1.5).tanh(),
            needs_kill: f32::from(situation.rules().scoring == Scoring::Placement && !score.has_kill),
            ..Self::default()
        };
        let Some(target) = situation.assessment().targets.first() else { return time };
        let (opponent, habit) = (target.opponent, habits.of(target.opponent.seat()));
        let leader = situation.belief().opponents().map(production_of).fold(target.production(), f32::max);
        let economy = (3.0 * lead(production(score.land, structures), target.production())).tanh();
        Self {
            lead: (4.0 * lead(score.army as f32, opponent.score().army as f32)).tanh(),
            holding: economy.max(0.0),
            all_in: (-economy).max(0.0),
            contesting: f32::from(opponent.castles() + 1 > structures),
            stack_lead: lead(board.army(situation.largest_stack()) as f32, target.largest_stack() as f32).tanh(),
            exposed: f32::from(opponent.has_seen_our_general()),
            unmet: f32::from(!target.is_met()),
            their_greed: (4.0 * habit.greed).tanh(),
            their_aggression: (10.0 * habit.aggression).tanh(),
            outgrown: (2.0 * lead(leader, target.production())).tanh(),
            fronts: (situation.assessment().targets.len() - 1) as f32 / 2.0,
            ..time
        }
    }
}
