#![doc = include_str!("../README.md")]

mod document;
mod host;
mod news;
mod page;
mod record;
mod table;
mod visitor;

pub use host::{Guest, Host, PERSON_PACE};
pub use page::{ChatReader, Page};
pub use record::Record;
pub use table::Table;
