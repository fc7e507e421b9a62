#![doc = include_str!("../README.md")]

mod branches;
mod error;
mod fog;
mod games;
mod learn;
mod least_squares;
mod record;
mod run;
mod solver;
mod stored;

/// Players and replays, in the version that this crate takes.
pub use generals_arena as arena;
/// The evaluation, in the version that this crate takes.
pub use generals_eval as eval;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// The bot and its judge, in the version that this crate takes.
pub use generals_strategy as strategy;

pub use branches::{BranchSet, Gain, Gains};
pub use error::FitError;
pub use fog::{FogFit, FogSamples};
pub use games::{Batch, Gift, Starts};
pub use run::{Check, Progress, Round, Run, Training};
