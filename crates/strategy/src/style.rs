use std::fmt;
use std::str::FromStr;

use generals_fog::{Method, Model};

use crate::judge::PlanTerms;

/// A leaning of the bot, to stand in for opponents that are too dear to play. It parses from and prints as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// `balanced`: the bot at its strongest.
    #[default]
    Balanced,
    /// `greedy`: land before army, and no use of the map's mirrored castles to find a general, like Human.exe.
    Greedy,
    /// `cautious`: army before land.
    Cautious,
    /// `rush`: a strike at any fair chance.
    Rush,
    /// `castles`: a castle whenever it can pay for one.
    Castles,
}

/// No style has the name given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown style {0:?}; the styles are balanced, greedy, cautious, rush and castles")]
pub struct UnknownStyle(String);

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Balanced, Self::Greedy, Self::Cautious, Self::Rush, Self::Castles];

    /// What it adds to the judge's weights.
    pub(crate) fn leaning(self) -> PlanTerms {
        let none = PlanTerms::default();
        match self {
            Self::Balanced => none,
            Self::Greedy => {
                PlanTerms { neutral_tiles: 0.6, enemy_tiles: 0.6, displaced: -0.3, strike: -6.0, castle: 10.0, ..none }
            }
            Self::Cautious => {
                PlanTerms { united: 0.5, readier: 0.8, less_ready: -0.4, riskier: -10.0, castle: -25.0, ..none }
            }
            Self::Rush => PlanTerms { strike: 8.0, kill: 40.0, united: 0.3, ..none },
            Self::Castles => PlanTerms { castle: 25.0, price: 0.8, contest: 5.0, ..none },
        }
    }

    /// How it looks for generals.
    pub(crate) fn method(self) -> Method {
        let blind = || Model::default().with_weight("castle_sites", 0.0).map(Method::Posterior);
        (self == Self::Greedy).then(blind).flatten().unwrap_or_default()
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        Self::ALL.iter().copied().find(|style| style.to_string() == name).ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Balanced => "balanced",
            Self::Greedy => "greedy",
            Self::Cautious => "cautious",
            Self::Rush => "rush",
            Self::Castles => "castles",
        })
    }
}
