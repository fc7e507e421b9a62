use std::io;

use generals_files::FileError;

use crate::Fault;

/// Why games could not be played. A bot's own faults are not errors once it has replied: it loses by them, and play goes
/// on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The players and conditions do not make a game.
    #[error("{0}")]
    Setup(String),
    /// An outside bot's program could not be run at all.
    #[error("cannot start {program:?}: {cause}")]
    Start {
        /// The program.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A bot gave no action in time in its first games, so they say nothing of anyone's strength.
    #[error(
        "{player} has never replied, so its games are not counted{}",
        fault.as_ref().map(|fault| format!(": {} on {fault}", fault.cause)).unwrap_or_default()
    )]
    #[non_exhaustive]
    NeverReplied {
        /// The player's name.
        player: String,
        /// What it did in place of replying.
        fault: Option<Box<Fault>>,
    },
    /// The threads that play the games could not be started.
    #[error("cannot start the jobs: {0}")]
    Jobs(String),
    /// A file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
}
