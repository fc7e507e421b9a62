#![doc = include_str!("../README.md")]

mod format;
mod frames;
mod hosted;
mod json;
mod league;
mod own;
mod replay;
mod site;
mod standing;
mod step;
mod verify;

pub use format::Format;
pub use frames::{Frame, Frames, Playback};
pub use generals_files::FileError;
pub use replay::{Ending, Replay};
pub use step::Step;
pub use verify::{Divergence, checksum, checksum_of_words};
