#![doc = include_str!("../README.md")]

mod disk;
mod error;
mod gzip;
mod json;
mod json_limits;
mod kind;
mod lines;
mod output;
mod source;

pub use error::FileError;
pub use json::{Header, json_line};
pub use json_limits::check_nesting;
pub use kind::Kind;
pub use lines::{Line, Lines};
pub use output::{Output, Outputs, write};
pub use source::{Limit, Source, parse_text, read_text};
