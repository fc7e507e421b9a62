use generals_arena::{ArenaError, FileError};

/// Why weights could not be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// A game could not be played.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// There is nobody to play.
    #[error("the pool has no player")]
    EmptyPool,
}
