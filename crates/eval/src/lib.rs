#![doc = include_str!("../README.md")]

mod attack;
mod chances;
mod details;
mod evaluator;
mod features;
mod holdings;
mod position;
mod regime;
mod sightings;
mod terms;
mod trace;
mod weights;

/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// Networks, in the version that this crate takes.
pub use generals_net as net;

pub use chances::Chances;
pub use evaluator::Evaluator;
pub use features::{FeatureNames, Features};
pub use position::Position;
pub use regime::Regime;
pub use sightings::Sightings;
pub use trace::{SideTrace, Trace};
pub use weights::{Layout, Name, Weights, WeightsError};
