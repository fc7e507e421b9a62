use std::fmt;
use std::str::FromStr;

use crate::NameError;

/// How much an agent may think in one turn, in the units of a [`Budget`](generals_map::Budget).
///
/// It parses from `fast`, `league` or a number of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort(u64);

impl Effort {
    /// Under half a millisecond a move, for playing thousands of games.
    pub const FAST: Self = Self(40_000);
    /// What fits the league's deadline on a quarter of a CPU.
    pub const LEAGUE: Self = Self(1_000_000);

    /// An effort of `units` a turn.
    pub const fn new(units: u64) -> Self {
        Self(units)
    }

    /// The units of work in a turn.
    pub const fn units(self) -> u64 {
        self.0
    }
}

impl FromStr for Effort {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        match name {
            "fast" => Ok(Self::FAST),
            "league" => Ok(Self::LEAGUE),
            _ => name.parse().map(Self).map_err(|_| NameError::new("effort", name, "fast, league or a whole number")),
        }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FAST => f.write_str("fast"),
            Self::LEAGUE => f.write_str("league"),
            Self(units) => write!(f, "{units}"),
        }
    }
}
