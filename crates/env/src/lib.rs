#![doc = include_str!("../README.md")]

mod arrays;
mod demonstration;
mod episode;
mod error;
mod features;
mod flat_actions;
mod layout;
mod rows;
mod rule_codes;
mod seeds;
mod setup;
mod snapshot;
mod symmetry;
mod transition;
mod vec_env;
mod view;
mod worker_pool;

/// Players and replays, in the version that this crate takes.
pub use generals_arena as arena;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use arrays::{Arrays, ArraysMut};
pub use demonstration::{demonstration, demonstration_features};
pub use error::EnvError;
pub use features::{FeatureArrays, FeatureArraysMut, FeatureSet, Features, PlanesMut, true_planes};
pub use flat_actions::FlatActions;
pub use layout::Layout;
pub use rows::Rows;
pub use rule_codes::RuleCodes;
pub use seeds::Restart;
pub use setup::{MAX_GAMES, Occupant, Setup};
pub use snapshot::Snapshot;
pub use symmetry::Symmetry;
pub use transition::Transition;
pub use vec_env::VecEnv;
