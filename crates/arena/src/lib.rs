#![doc = include_str!("../README.md")]

mod conditions;
pub mod conduct;
mod contest;
mod error;
mod evaluated;
mod jobs;
mod maps;
mod player;
mod referee;
mod seeds;
pub mod stats;
pub mod tune;

/// The evaluation, in the version that this crate takes.
pub use generals_eval as eval;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// The league's protocols, in the version that this crate takes.
pub use generals_softmax as softmax;

pub use conditions::{Conditions, LEAGUE_DEADLINE};
pub use contest::{
    Contest, Entrant, FaultTotal, Keep, Meeting, Progress, Settings, Shard, ShardError, Standings, Totals, results,
};
pub use error::ArenaError;
pub use evaluated::evaluated_frames;
pub use generals_files::FileError;
pub use generals_replay::Replay;
pub use maps::Maps;
pub use player::{Bot, BotError, Options, Placeholder, PlaceholderError, Player, PlayerError, Protocol, Registry};
pub use referee::{Cause, Fault, Played, Relay, Seated, Thinking, play};
