#![doc = include_str!("../README.md")]

mod input;
mod network;
mod pass;
mod saved;

pub use input::Input;
pub use network::Network;
pub use pass::Pass;
