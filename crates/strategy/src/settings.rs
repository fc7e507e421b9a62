use generals_eval::Regime;
use generals_game::{Effort, Observation, ParamTable, Rules};

use crate::Params;

/// The name that makes the bot play a free-for-all as a duel.
pub(crate) const FREE_FOR_ALL: &str = "ffa";

/// The parameters for each kind of game.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    by_regime: Vec<Params>,
    plays_free_for_all: bool,
}

impl Settings {
    pub(crate) fn new(table: &ParamTable, effort: Effort, plays_free_for_all: bool) -> Self {
        let params = |regime: &Regime| {
            let mut params = Params::in_section(table, &regime.to_string());
            if effort >= Effort::LEAGUE {
                params.review_turns = (params.review_turns * params.league_review_share).round().max(1.0);
            }
            params
        };
        Self { by_regime: Regime::ALL.iter().map(params).collect(), plays_free_for_all }
    }

    /// A free-for-all becomes a duel once one side is left to beat.
    pub(crate) fn regime(&self, rules: &Rules, observation: &Observation) -> Regime {
        let (teams, mut seats) = (observation.board.teams(), observation.opponents().map(|(seat, _)| seat));
        let has_several = seats.next().is_some_and(|first| seats.any(|other| !teams.together(first, other)));
        Regime::of(rules, teams, if has_several && self.plays_free_for_all { 3 } else { 2 })
    }

    pub(crate) fn params(&self, regime: Regime) -> &Params {
        &self.by_regime[regime as usize]
    }
}
