use std::io;

use crate::FileError;

/// Why games could not be played. A bot's own faults are not errors: it loses by them, and play goes on.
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
    /// The threads that play the games could not be started.
    #[error("cannot start the jobs: {0}")]
    Jobs(String),
    /// A file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
}
