#![doc = include_str!("../README.md")]

mod arrays;
mod crew;
mod demonstration;
mod error;
mod layout;
mod setup;
mod table;
mod vec_env;

pub use arrays::{Arrays, ArraysMut};
pub use demonstration::demonstration;
pub use error::EnvError;
pub use layout::Layout;
pub use setup::{MAX_GAMES, Setup};
pub use table::Transition;
pub use vec_env::VecEnv;
