//! Text positions: boards that a person can read and type.

mod header;
mod parse;
mod print;

pub use self::header::GameHeader;
use crate::{BoardError, MAX_ARMY, SeatCountError, SizeError};

/// The newest version of the format, and the one that is printed.
const VERSION: u32 = 1;

/// Why a text is not a position, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
#[non_exhaustive]
pub struct PositionError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: PositionFault,
}

/// What is wrong with a line of a text position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionFault {
    /// A word of the grid is not a tile.
    #[error("{0:?} is not a tile; tiles look like . M ? ^ 7 C40 a5 aC12 aG3")]
    Tile(String),
    /// A tile holds too much army.
    #[error("{0:?} is past the limit of {MAX_ARMY} army")]
    Army(String),
    /// A row has another length than the first.
    #[error("this row has {found} tiles, but the first has {expected}")]
    Ragged {
        /// The length of the first row.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// A header is not known.
    #[error(
        "unknown header {0:?}; the headers are version, turn, seat, seats, teams, rules, max-turns, surrendered and kills"
    )]
    UnknownHeader(String),
    /// A header stands twice.
    #[error("the header {0:?} stands twice")]
    RepeatedHeader(String),
    /// A header that has stood before the grid stands after it too.
    #[error("a second position begins here, but a text holds only one")]
    SecondPosition,
    /// A header's value is not of the right kind.
    #[error("{found:?} is not {expected}")]
    HeaderValue {
        /// What the header takes.
        expected: &'static str,
        /// What it was given.
        found: String,
    },
    /// The `seats` and `teams` headers disagree.
    #[error("`teams` lists {teams} seats, but `seats` says {seats}")]
    TeamsMismatch {
        /// The number in `seats`.
        seats: usize,
        /// The number of labels in `teams`.
        teams: usize,
    },
    /// The position is from a later release.
    #[error("this position has version {0}, and the newest known here is {VERSION}")]
    Version(u32),
    /// There is no grid.
    #[error("the position has no grid")]
    NoGrid,
    /// The grid is too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// There are too few or too many seats.
    #[error(transparent)]
    SeatCount(#[from] SeatCountError),
    /// A tile or the viewer belongs to a seat that the headers leave out.
    #[error(transparent)]
    Seat(#[from] BoardError),
}
