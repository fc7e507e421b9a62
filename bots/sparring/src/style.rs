use std::fmt;
use std::str::FromStr;

use generals_game::Agent;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::fighter::Fighter;
use crate::profile::Profile;
use crate::simple::{Passive, Random};

/// A sparring bot's way of playing. It parses from and prints as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Always passes.
    Passive,
    /// Makes any possible move.
    Random,
    /// Takes land as fast as it can. It never gathers and never defends.
    Expander,
    /// Gets a castle every round from the second on, built or captured, and attacks late.
    Builder,
    /// Expands, gathers one stack each round, and searches for the general with it.
    Hunter,
    /// Opens towards the enemy, then sends in all that it has, wave after wave.
    Rusher,
    /// Takes land first and castles next, and attacks once it is well ahead.
    Economist,
    /// Sends small stacks at the enemy's flanks.
    Raider,
}

/// A name is not that of a [`Style`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown sparring bot {0:?}; expected one of {names}", names = Style::ALL.map(Style::name).join(", "))]
pub struct UnknownStyle(String);

impl Style {
    /// Every style.
    pub const ALL: [Self; 8] = [
        Self::Passive,
        Self::Random,
        Self::Expander,
        Self::Builder,
        Self::Hunter,
        Self::Rusher,
        Self::Economist,
        Self::Raider,
    ];

    /// The style's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Passive => "passive",
            Self::Random => "random",
            Self::Expander => "expander",
            Self::Builder => "builder",
            Self::Hunter => "hunter",
            Self::Rusher => "rusher",
            Self::Economist => "economist",
            Self::Raider => "raider",
        }
    }

    /// A player of this style. The same seed and observations give the same moves.
    pub fn agent(self, seed: u64) -> Box<dyn Agent + Send> {
        let random = Pcg32::seed_from_u64(seed);
        let profile = match self {
            Self::Passive => return Box::new(Passive),
            Self::Random => return Box::new(Random(random)),
            Self::Expander => Profile::EXPANDER,
            Self::Builder => Profile::BUILDER,
            Self::Hunter => Profile::HUNTER,
            Self::Rusher => Profile::RUSHER,
            Self::Economist => Profile::ECONOMIST,
            Self::Raider => Profile::RAIDER,
        };
        Box::new(Fighter::new(profile, random))
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        Self::ALL.into_iter().find(|style| style.name() == name).ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
