use generals_map::{Size, Tile};

/// Why a gather has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GatherError {
    /// The list of roots is empty.
    #[error("a gather needs at least one root")]
    NoRoot,
    /// A root is not on the board.
    #[error("{0} is off the board of {1}")]
    OffBoard(Tile, Size),
    /// A root is a mountain, or an obstacle in fog.
    #[error("army cannot enter the root {0}")]
    ImpassableRoot(Tile),
    /// The penalties are for another board.
    #[error("the penalties are {penalties}, but the board is {board}")]
    PenaltySize {
        /// The size of the penalty matrix.
        penalties: Size,
        /// The size of the board.
        board: Size,
    },
    /// The exact solver would need too much memory, as on wide open land.
    #[error("the territory is too wide for the exact solver")]
    TooWide,
    /// The exact solver did not finish within the budget.
    #[error("the budget ran out before the exact solver finished")]
    OutOfBudget,
    /// The exact solver's optimum misses a deadline, or has a rewarded branch without the army to move.
    #[error("the exact solver cannot prove an optimum under these deadlines or rewards")]
    Unproven,
}
