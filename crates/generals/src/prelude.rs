//! The names that most bots use, as far as their features are on.

#[cfg(feature = "arena")]
pub use crate::arena::{Bot, Player};
#[cfg(feature = "combat")]
pub use crate::combat::Combat;
#[cfg(feature = "expand")]
pub use crate::expand::{Opening, RoundPlanner};
#[cfg(feature = "fog")]
pub use crate::fog::{Belief, Opponent, Tracker};
pub use crate::game::{Action, Agent, Effort, Game, GameInfo, Observation, Rules, Turn, parameters};
#[cfg(feature = "gather")]
pub use crate::gather::Gather;
pub use crate::map::{Army, Board, Budget, Move, Seat, Side, Terrain, Tile, TileSet, growth};
#[cfg(feature = "softmax")]
pub use crate::softmax::Client;
#[cfg(feature = "strategy")]
pub use crate::strategy::{Danger, Goal, Human, Plan, Planner, Proposals, Situation};
