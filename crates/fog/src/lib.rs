#![doc = include_str!("../README.md")]

mod army;
mod belief;
mod general;
mod land;
mod land_transfer;
mod ledger;
mod memory;
mod moves;
mod opponent;
mod opponent_state;
mod step;
mod tracker;
mod world;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use army::Stack;
pub use belief::Belief;
pub use general::{Method, Model, Posterior};
pub use ledger::Activity;
pub use moves::SeenMove;
pub use opponent::Opponent;
pub use tracker::Tracker;
