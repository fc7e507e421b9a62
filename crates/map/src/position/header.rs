use super::{PositionError, PositionFault};

/// The headers that tell of the game round a board.
pub(super) const GAME_HEADERS: [&str; 4] = ["rules", "max-turns", "surrendered", "kills"];

/// A header of a text position that a [`Board`](crate::Board) has no place for. `generals_game::Position` reads these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameHeader<'a> {
    /// The line, from 1.
    pub line: usize,
    /// The name, in lower case.
    pub name: &'static str,
    /// What follows the colon.
    pub value: &'a str,
}

impl GameHeader<'_> {
    /// The error that the value is not what was `expected`.
    pub fn refuse(&self, expected: &'static str) -> PositionError {
        PositionError { line: self.line, fault: PositionFault::HeaderValue { expected, found: self.value.to_owned() } }
    }
}
