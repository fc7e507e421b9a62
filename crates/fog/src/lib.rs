#![doc = include_str!("../README.md")]

mod army;
mod belief;
mod dossier;
mod general;
mod land;
mod ledger;
mod memory;
mod moves;
mod opponent;
mod step;
mod tracker;
mod upheaval;
mod world;

pub use army::Stack;
pub use belief::Belief;
pub use general::{Method, Model, Posterior};
pub use ledger::Activity;
pub use moves::SeenMove;
pub use opponent::Opponent;
pub use tracker::Tracker;
