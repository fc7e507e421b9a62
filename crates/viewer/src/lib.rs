#![doc = include_str!("../README.md")]

mod document;
mod host;
mod page;
mod record;
mod table;

pub use host::{Guest, Host, PERSON_PACE};
pub use page::Page;
pub use record::Record;
pub use table::Table;
