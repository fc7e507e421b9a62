#![doc = include_str!("../README.md")]

mod bound;
mod combat;
mod defence;
mod fight;
mod guard;
mod hidden;
mod intercept;
mod kill;
mod march;
mod pincer;
mod proof;
mod raid;
mod rates;
mod reach;
mod reinforce;
mod skirmish;
mod strike;
mod threat;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use combat::Combat;
pub use defence::{Defence, DefenceKind};
pub use guard::Veto;
pub use hidden::HiddenStack;
pub use intercept::Interception;
pub use kill::{Kill, Race, RaceResult};
pub use pincer::Pincer;
pub use rates::Rates;
pub use skirmish::{Advice, Skirmish};
pub use strike::{Quarry, Strike};
pub use threat::{Threat, ThreatKind};
