use std::fmt;

use generals_game::Rules;
use generals_map::Teams;

/// A kind of game that has weights of its own. It prints as its section of a weights file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Regime {
    /// Two seats, with neutral castles. A free-for-all becomes one when two seats are left.
    Duel,
    /// Two seats that can build castles.
    Castles,
    /// More than two sides.
    FreeForAll,
    /// Two sides, with allies.
    Teams,
}

impl Regime {
    /// Every regime, in the order of a weights file.
    pub const ALL: &[Self] = &[Self::Duel, Self::Castles, Self::FreeForAll, Self::Teams];

    /// The regime of a game in which `sides` teams or lone seats are left.
    pub fn of(rules: &Rules, teams: &Teams, sides: usize) -> Self {
        if sides > 2 {
            Self::FreeForAll
        } else if teams.has_allies() {
            Self::Teams
        } else if rules.building {
            Self::Castles
        } else {
            Self::Duel
        }
    }
}

impl fmt::Display for Regime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Duel => "duel",
            Self::Castles => "castles",
            Self::FreeForAll => "ffa",
            Self::Teams => "teams",
        })
    }
}
