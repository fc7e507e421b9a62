use std::fmt;
use std::str::FromStr;

use generals_map::Board;
use serde::{Deserialize, Serialize};

use crate::{NameError, Release, Rules, Scoring, generate};

/// A kind of game. It parses from and prints as its name, which for a league game is the league's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Variant {
    /// `competition`: 1v1 with neutral castles.
    #[default]
    Competition,
    /// `castles`: 1v1 in which castles are built.
    Castles,
    /// `ffa` with four seats, and `ffa-3` to `ffa-8`.
    Ffa(FfaSeats),
    /// `2v2`: seats `a` and `b` against `c` and `d` under the rules of generals.io, with a draw at turn 2,000.
    TwoVsTwo,
}

/// The number of seats in a free-for-all: 3 to 8. [`Variant::ffa`] makes one, and [`Variant::seat_count`] reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FfaSeats(usize);

impl Variant {
    /// The free-for-all of `seat_count` seats, if the league has one.
    pub fn ffa(seat_count: usize) -> Option<Self> {
        (3..=8).contains(&seat_count).then_some(Self::Ffa(FfaSeats(seat_count)))
    }

    /// The number of seats.
    pub const fn seat_count(self) -> usize {
        match self {
            Self::Competition | Self::Castles => 2,
            Self::Ffa(FfaSeats(count)) => count,
            Self::TwoVsTwo => 4,
        }
    }

    /// Whether this variant can be played in `release`. Release 0.3 has no 2v2, and only four-seat FFA.
    pub fn exists_in(self, release: Release) -> bool {
        release != Release::V0_3 || self != Self::TwoVsTwo && matches!(self.seat_count(), 2 | 4)
    }

    /// The rules of this variant in `release`.
    pub fn rules(self, release: Release) -> Rules {
        match self {
            Self::TwoVsTwo => Rules { scoring: Scoring::WinOnly, max_turns: 2000, ..Rules::generals_io() },
            _ => Rules::league(release, self.seat_count(), self == Self::Castles),
        }
    }

    /// A starting board. Release 0.7's is the league's own for `seed`; release 0.3's is only distributed like its own.
    ///
    /// ```
    /// use generals_game::{Release, Variant};
    ///
    /// let board = Variant::Competition.generate(Release::V0_7, 7);
    /// assert_eq!(board.size().to_string(), "19 × 18");
    /// ```
    pub fn generate(self, release: Release, seed: u64) -> Board {
        self.line_up(generate::map(self, release, seed))
    }

    /// `map` with this variant's teams. For 2v2, the seats of a four-seat map are renamed so that allies are nearest
    /// by the sum of the two walks between them. Any other map is returned as it is.
    pub fn line_up(self, map: Board) -> Board {
        if self == Self::TwoVsTwo { generate::pair_nearest(&map).unwrap_or(map) } else { map }
    }
}

impl FromStr for Variant {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        match name {
            "competition" => Some(Self::Competition),
            "castles" => Some(Self::Castles),
            "2v2" => Some(Self::TwoVsTwo),
            "ffa" => Self::ffa(4),
            _ => name.strip_prefix("ffa-").and_then(|count| Self::ffa(count.parse().ok()?)),
        }
        .ok_or_else(|| NameError::new("variant", name, "competition, castles, ffa, ffa-3 to ffa-8, or 2v2"))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Competition => f.write_str("competition"),
            Self::Castles => f.write_str("castles"),
            Self::Ffa(FfaSeats(4)) => f.write_str("ffa"),
            Self::Ffa(FfaSeats(count)) => write!(f, "ffa-{count}"),
            Self::TwoVsTwo => f.write_str("2v2"),
        }
    }
}

impl From<Variant> for String {
    fn from(variant: Variant) -> Self {
        variant.to_string()
    }
}

impl TryFrom<String> for Variant {
    type Error = NameError;

    fn try_from(name: String) -> Result<Self, NameError> {
        name.parse()
    }
}
