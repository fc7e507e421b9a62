#![doc = include_str!("../README.md")]

mod branches;
mod error;
mod evaluation;
mod games;
mod judge;
mod least_squares;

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
pub use evaluation::{Accuracy, EvaluationFit, Tenth, fit_evaluation};
pub use games::{Batch, Exploration, Gift, Starts};
pub use judge::Training;
