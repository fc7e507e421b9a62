use generals_game::{Observation, ParamTable, Rules};
use generals_map::Side;

use crate::Params;

/// The section for games with more than two sides left, and the name that switches it off.
pub(crate) const FREE_FOR_ALL: &str = "ffa";
const BUILT_CASTLES: &str = "castles";
const TEAMS: &str = "teams";

/// The parameters for each kind of game.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) duel: Params,
    built_castles: Params,
    free_for_all: Params,
    teams: Params,
}

impl Settings {
    pub(crate) fn new(table: &ParamTable, plays_free_for_all: bool) -> Self {
        let duel = Params::from(table);
        let free_for_all = if plays_free_for_all { Params::in_section(table, FREE_FOR_ALL) } else { duel };
        let [built_castles, teams] = [BUILT_CASTLES, TEAMS].map(|section| Params::in_section(table, section));
        Self { duel, built_castles, free_for_all, teams }
    }

    /// A free-for-all becomes a duel once one side is left to beat.
    pub(crate) fn now(&self, rules: &Rules, observation: &Observation) -> &Params {
        let mut seats = observation.opponents().map(|(seat, _)| seat);
        let teams = observation.board.teams();
        if seats.next().is_some_and(|first| seats.any(|other| !teams.together(first, other))) {
            &self.free_for_all
        } else if teams.seats().any(|seat| observation.board.side_of(Some(seat)) == Side::Ally) {
            &self.teams
        } else if rules.building {
            &self.built_castles
        } else {
            &self.duel
        }
    }
}
