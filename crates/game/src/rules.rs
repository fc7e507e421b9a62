use serde::{Deserialize, Serialize};

use crate::Release;

/// The highest turn cap: that of the league's FFA. Replays and protocols refuse a later turn; the engine takes any cap.
pub const MAX_TURNS: u32 = 50_002;

/// The order in which the moves of one turn are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveOrder {
    /// Chasers, then moves onto own land, then the smaller army, then the lower seat.
    SmallerFirst,
    /// Moves onto own land, then those not onto a general, then the larger army, then seats in an order that
    /// alternates by turn. A move waits for any that chases it.
    LargerFirst,
    /// The lower seat on even turns, and the higher on odd.
    Alternating,
}

/// How the end of a game is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scoring {
    /// +1 for the winner and −1 for the rest. The turn cap is a draw, 0 for all.
    WinOnly,
    /// +1 for the winner and −(place − 1) / (seats − 1) for the rest. A game that stalls is adjudicated.
    Placement,
}

/// Everything that differs between releases and variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent rule")]
pub struct Rules {
    /// The release whose maps and messages go with these rules.
    pub release: Release,
    /// The order of moves within a turn.
    pub move_order: MoveOrder,
    /// Whether two seats that take each other's generals in one turn swap places.
    pub general_trade: bool,
    /// Whether castles can be built.
    pub building: bool,
    /// Whether growth is paid on the step in which the last general falls.
    pub growth_on_last_step: bool,
    /// The turn at which the game stops.
    pub max_turns: u32,
    /// How the end is scored.
    pub scoring: Scoring,
    /// How many missed replies in a row forfeit the game, if any do.
    pub misses_to_forfeit: Option<u32>,
    /// Whether a seat can surrender, which leaves its land standing for 50 turns. Then it passes to an ally or
    /// turns neutral.
    pub surrender: bool,
    /// Whether seats that have done next to nothing by turn 121 are removed.
    pub inactivity_check: bool,
    /// Whether a game scored by placement is adjudicated after 2,001 steps without a move.
    #[serde(default = "always")]
    pub idle_check: bool,
    /// Whether a neutral castle grows back to 40 army, as fast as an owned one grows.
    #[serde(default)]
    pub castle_regrowth: bool,
    /// Whether the league's server has the last word on a free-for-all. At a cap below [`MAX_TURNS`] it ranks the
    /// survivors by their totals after the last step, and it calls a last capture a forfeit if a seat surrendered on
    /// that step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub server_ending: bool,
}

const fn always() -> bool {
    true
}

impl Rules {
    /// The league's rules for a game of `seat_count` seats, with or without castle building.
    pub fn league(release: Release, seat_count: usize, building: bool) -> Self {
        let current = Self {
            release,
            move_order: MoveOrder::LargerFirst,
            general_trade: !building,
            building,
            growth_on_last_step: true,
            max_turns: 2000,
            scoring: Scoring::WinOnly,
            misses_to_forfeit: Some(20),
            surrender: false,
            inactivity_check: false,
            idle_check: true,
            castle_regrowth: false,
            server_ending: false,
        };
        match release {
            Release::V0_3 => Self {
                move_order: MoveOrder::SmallerFirst,
                general_trade: false,
                growth_on_last_step: false,
                max_turns: 1200,
                ..current
            },
            Release::V0_7 if seat_count > 2 => Self {
                max_turns: MAX_TURNS,
                scoring: Scoring::Placement,
                misses_to_forfeit: None,
                surrender: true,
                inactivity_check: true,
                server_ending: true,
                ..current
            },
            Release::V0_7 => current,
        }
    }

    /// The rules of generals.io, for any seats and teams. Its checks on inactivity, which differ by queue, are left out.
    pub fn generals_io() -> Self {
        // In all else they are the rules of the league's free-for-all.
        Self { inactivity_check: false, server_ending: false, ..Self::league(Release::V0_7, 3, false) }
    }

    /// The rules of generals.io when it wrote replays of `version`, if that is 5 or later.
    pub fn generals_io_at(version: u32) -> Option<Self> {
        let older = Self { move_order: MoveOrder::Alternating, general_trade: false, ..Self::generals_io() };
        match version {
            ..5 => None,
            5 => Some(Self { castle_regrowth: true, ..older }),
            6..15 => Some(older),
            15.. => Some(Self::generals_io()),
        }
    }

    /// Whether these differ from `other` in nothing but the referee's part: the cap, missed replies, idling and the verdict.
    pub fn play_as(&self, other: &Self) -> bool {
        let Self { max_turns, misses_to_forfeit, idle_check, server_ending, .. } = *other;
        Self { max_turns, misses_to_forfeit, idle_check, server_ending, ..*self } == *other
    }

    /// The same rules with another turn cap.
    #[must_use]
    pub const fn with_max_turns(self, max_turns: u32) -> Self {
        Self { max_turns, ..self }
    }
}

/// Classic 1v1 as the league plays it today.
impl Default for Rules {
    fn default() -> Self {
        Self::league(Release::default(), 2, false)
    }
}
