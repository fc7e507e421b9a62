//! Seeded games, on new maps or from stored positions.

mod gift;
mod schedule;
mod starts;
mod table;

pub use self::gift::Gift;
pub use self::schedule::Batch;
pub(crate) use self::schedule::{Fixture, Schedule};
pub use self::starts::Starts;
pub(crate) use self::table::{MOST_TURNS, Table, audition};
