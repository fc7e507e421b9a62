#![doc = include_str!("../README.md")]

mod format;
mod frames;
mod hosted;
mod league;
mod list;
mod own;
mod recorded_frames;
mod replay;
mod seat_status;
mod site;
mod step;
mod verify;

pub use frames::{Frame, Frames, Playback};
pub use generals_files::FileError;
pub use replay::{Ending, Format, Replay};
pub use step::Step;
pub use verify::{Divergence, checksum, checksum_of_words};
