#![doc = include_str!("../README.md")]

mod coach;
mod document;
mod host;
mod news;
mod page;
mod pending_game;
mod record;
mod visitor;

/// Players and replays, in the version that this crate takes.
pub use generals_arena as arena;
/// Rules and games, in the version that this crate takes.
pub use generals_game as game;
/// Boards, tiles and moves, in the version that this crate takes.
pub use generals_map as map;
/// The league's protocols, in the version that this crate takes.
pub use generals_softmax as softmax;

pub use coach::{Coach, Mark};
pub use host::{Guest, Host, Links, PERSON_PACE};
pub use page::{ChatReader, Page};
pub use pending_game::PendingGame;
pub use record::Record;
