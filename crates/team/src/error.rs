use generals_game::CHAT_LIMIT;
use generals_map::Tile;

/// Why something cannot be written for the chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// A tile is outside the board.
    #[error("the tile {0} is off the board")]
    OffBoard(Tile),
    /// The line would have this many characters.
    #[error("a line of {0} characters is past the limit of {CHAT_LIMIT}")]
    TooLong(usize),
}

/// Why a text cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It is ordinary chat, or another bot's code.
    #[error("the text is not a team message")]
    NotAMessage,
    /// It is a message in another version of the format.
    #[error("version {0} of the team messages is not known")]
    Version(u32),
    /// It was cut or changed on the way.
    #[error("the text does not match its checksum")]
    Damaged,
    /// It has a character that is no digit, stops early, goes on too long, or has a number out of range.
    #[error("the text is malformed")]
    Malformed,
    /// It names a tile outside the board.
    #[error("the text names a tile off the board")]
    OffBoard,
}
