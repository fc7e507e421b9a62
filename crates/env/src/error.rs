use generals_arena::ArenaError;
use generals_map::Size;

/// Why games could not be set up, stepped or written as arrays.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// The setup does not hold together, in this way.
    #[error("{0}")]
    Setup(String),
    /// The arena refused the conditions or a player.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// No game has begun.
    #[error("no game has begun: call reset first")]
    NotReset,
    /// There is not one action for each row.
    #[error("there are {found} actions for {expected} rows")]
    ActionCount {
        /// The number of rows.
        expected: usize,
        /// The number of actions.
        found: usize,
    },
    /// A reset does not say what to do with each game.
    #[error("the reset is for {found} games, and there are {expected}")]
    RestartCount {
        /// The number of games.
        expected: usize,
        /// The number of restarts.
        found: usize,
    },
    /// The arrays are for another layout or number of rows.
    #[error("the arrays do not hold {0} rows of this layout")]
    Arrays(usize),
    /// The rows are for features, and the setup names none.
    #[error("the environment has no features")]
    NoFeatures,
    /// A snapshot cannot be restored, for this reason.
    #[error("the saved games cannot be restored: {0}")]
    Snapshot(String),
    /// An observation does not fit the layout.
    #[error("a board of {size} with {seat_count} seats does not fit arrays for {layout}")]
    Misfit {
        /// The size of its board.
        size: Size,
        /// The number of its seats.
        seat_count: usize,
        /// The layout.
        layout: crate::Layout,
    },
    /// The caller broke off a step.
    #[error("the step was interrupted")]
    Interrupted,
}
