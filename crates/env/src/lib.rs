#![doc = include_str!("../README.md")]

mod arrays;
mod demonstration;
mod episode;
mod error;
mod layout;
mod rule_codes;
mod seeds;
mod setup;
mod vec_env;
mod worker_pool;

/// Players and replays, in the version that this crate takes.
pub use generals_arena as arena;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use arrays::{Arrays, ArraysMut};
pub use demonstration::demonstration;
pub use episode::Transition;
pub use error::EnvError;
pub use layout::Layout;
pub use rule_codes::RuleCodes;
pub use seeds::Restart;
pub use setup::{MAX_GAMES, Setup};
pub use vec_env::VecEnv;
