#![doc = include_str!("../README.md")]

mod action;
mod agent;
mod building;
mod effort;
mod engine;
mod explanation;
mod generate;
mod name_error;
mod observation;
mod outcome;
mod params;
mod position;
mod release;
mod rules;
mod signal;
pub mod starts;
pub mod text;
mod variant;

/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;

pub use action::{Action, ActionError, Receipt, Reply};
pub use agent::{Agent, GameInfo, Turn};
pub use building::{BASE_PRICE, build_price, build_prices, can_pay_for_castle};
pub use effort::Effort;
pub use engine::Game;
pub use explanation::{Arrows, Explanation, GeneralGuess, Layer, Phase, Rival};
pub use name_error::NameError;
pub use observation::{Capture, Observation, Score};
pub use outcome::{Outcome, Reason};
pub use params::{ParamError, ParamSpec, ParamTable};
pub use position::Position;
pub use release::Release;
pub use rules::{MAX_TURNS, MoveOrder, Rules, Scoring};
pub use signal::{CHAT_LIMIT, Signal};
pub use variant::{FfaSeats, Variant};
