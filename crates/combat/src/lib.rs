#![doc = include_str!("../README.md")]

mod bound;
mod combat;
mod defence;
mod fight;
mod guard;
mod kill;
mod march;
mod muster;
mod proof;
mod threat;

pub use combat::{Combat, HiddenStack};
pub use defence::{Defence, DefenceKind};
pub use guard::Veto;
pub use kill::{Kill, Race, RaceResult};
pub use proof::PROOF_TURNS;
pub use threat::{Threat, ThreatKind};
