use generals_map::{Direction, Move, Size, Tile};
use serde::{Deserialize, Serialize};

/// What a seat does in one turn. It serialises as the league's five integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[i64; 5]", try_from = "[i64; 5]")]
pub enum Action {
    /// Nothing.
    #[default]
    Pass,
    /// Sends army to a neighbouring tile.
    Move(Move),
    /// Builds a castle from the army on the tile, where the rules allow it.
    Build(Tile),
}

/// Five integers are not an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the action's {field} is {found}, but must be from 0 to {most}")]
pub struct ActionError {
    field: &'static str,
    found: i64,
    most: usize,
}

impl Action {
    /// Reads `[kind, row, col, direction, split]` for a board of `size`.
    ///
    /// # Errors
    ///
    /// If any of the five is out of range, even one that this kind does not use.
    pub fn decode([kind, row, col, direction, split]: [i64; 5], size: Size) -> Result<Self, ActionError> {
        let read = |field: &'static str, found: i64, most: usize| {
            usize::try_from(found).ok().filter(|&value| value <= most).ok_or(ActionError { field, found, most })
        };
        let kind = read("kind", kind, 2)?;
        let from = Tile::new(read("row", row, size.height() - 1)?, read("column", col, size.width() - 1)?);
        let direction = Direction::ALL[read("direction", direction, 3)?];
        let half = read("split", split, 1)? == 1;
        Ok([Self::Move(Move { from, direction, half }), Self::Pass, Self::Build(from)][kind])
    }

    /// The league's `[kind, row, col, direction, split]`.
    pub fn encode(self) -> [i64; 5] {
        match self {
            Self::Move(mv) => [0, mv.from.row() as i64, mv.from.col() as i64, mv.direction as i64, mv.half.into()],
            Self::Pass => [1, 0, 0, 0, 0],
            Self::Build(tile) => [2, tile.row() as i64, tile.col() as i64, 0, 0],
        }
    }

    /// The move, if this is one.
    #[inline]
    pub fn as_move(self) -> Option<Move> {
        if let Self::Move(mv) = self { Some(mv) } else { None }
    }
}

impl From<Move> for Action {
    fn from(mv: Move) -> Self {
        Self::Move(mv)
    }
}

/// No move is a pass.
impl From<Option<Move>> for Action {
    fn from(mv: Option<Move>) -> Self {
        mv.map_or(Self::Pass, Self::Move)
    }
}

impl From<Action> for [i64; 5] {
    fn from(action: Action) -> Self {
        action.encode()
    }
}

impl TryFrom<[i64; 5]> for Action {
    type Error = ActionError;

    fn try_from(numbers: [i64; 5]) -> Result<Self, ActionError> {
        Self::decode(numbers, Size::MAX)
    }
}

/// What came of a seat's last action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Receipt {
    /// Whether any army left the source, if the action was a move.
    pub move_executed: Option<bool>,
    /// Whether the castle was built, if the action was a build.
    pub build_executed: Option<bool>,
}

/// How a seat answered a turn, as a referee sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reply {
    /// In time.
    Action(Action),
    /// Not in time, or not at all: a pass that counts towards a forfeit.
    Missed,
    /// It left the game: a surrender where the rules have one, otherwise a forfeit.
    Quit,
}

impl Reply {
    /// The action that is played for this reply.
    pub fn action(self) -> Action {
        if let Self::Action(action) = self { action } else { Action::Pass }
    }
}
