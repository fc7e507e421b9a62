use generals_arena::ArenaError;
use generals_files::FileError;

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
    /// A player has stopped answering, and its forfeits would teach nothing.
    #[error("{0} does not reply")]
    Silent(String),
}
