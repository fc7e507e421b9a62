#![doc = include_str!("../README.md")]

mod conditions;
pub mod conduct;
mod contest;
mod error;
mod evaluated;
mod falls;
mod fault;
mod jobs;
mod maps;
mod player;
mod program;
mod referee;
mod seeds;
pub mod tune;

/// The evaluation, in the version that this crate takes.
pub use generals_eval as eval;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// The league's protocols, in the version that this crate takes.
pub use generals_softmax as softmax;
/// Scores, ratings and the sequential test.
pub use generals_stats as stats;

pub use conditions::{Conditions, LEAGUE_DEADLINE};
pub use contest::{
    Contest, Entrant, FaultTotal, Keep, Meeting, Progress, Settings, Shard, ShardError, Standings, Totals, results,
};
pub use error::ArenaError;
pub use evaluated::evaluated_frames;
pub use falls::{FALL_STRIDE, Fall, falls};
pub use fault::{Cause, Fault};
pub use generals_files::FileError;
pub use generals_replay::Replay;
pub use maps::Maps;
pub use player::{Bot, BotError, Options, Player, PlayerError, Registry};
pub use program::{Placeholder, PlaceholderError, Protocol};
pub use referee::{Played, Relay, Seated, Thinking, play};
