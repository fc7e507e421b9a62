//! Seeded games, on new maps or from stored positions.

mod gift;
mod schedule;
mod seeded;
mod starts;

pub use self::gift::Gift;
pub use self::schedule::Batch;
pub(crate) use self::schedule::{Schedule, ScheduledGame};
pub(crate) use self::seeded::{MOST_TURNS, SeededGame, require_reply};
pub use self::starts::Starts;
