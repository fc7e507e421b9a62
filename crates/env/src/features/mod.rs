//! What a network reads: planes and numbers, with a memory of earlier turns.

mod arrays;
mod inference;
mod mask;
mod memory;
mod planes;
mod scoreboard;

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use generals_game::{GameInfo, Observation};
use generals_map::{Board, Seat, Size};

pub use self::arrays::{FeatureArrays, FeatureArraysMut, PlanesMut};
use self::inference::Inference;
use self::mask::Mask;
use self::memory::Memory;
use self::planes::{BOARD_PLANES, MEMORY_PLANES, Planes};
use self::scoreboard::Scoreboard;
use crate::view::View;
use crate::{EnvError, Layout};

/// Which features there are. It prints as, and parses from, `memory` or `inference`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FeatureSet {
    /// Each tile as it was last seen, recent moves, the walk home, and the scoreboard with its changes.
    #[default]
    Memory,
    /// Those, then more walks and what the fog tracker infers. They cost several times as much.
    Inference,
}

impl FeatureSet {
    /// The names of the planes that [`true_planes`] gives. Every set begins with them.
    pub const TRUE_PLANES: &[&str] = planes::NAMES.split_at(BOARD_PLANES).0;

    /// The names of its planes, in order.
    pub fn planes(self) -> &'static [&'static str] {
        match self {
            Self::Memory => &planes::NAMES[..MEMORY_PLANES],
            Self::Inference => planes::NAMES,
        }
    }

    /// The names of its numbers, in order.
    pub fn numbers(self) -> &'static [&'static str] {
        static NAMES: LazyLock<[Vec<&str>; 2]> = LazyLock::new(|| {
            let memory = Scoreboard::default().numbers().map(|(name, _)| name);
            [memory.to_vec(), memory.into_iter().chain(Inference::numbers(None).map(|(name, _)| name)).collect()]
        });
        &NAMES[self as usize]
    }
}

impl fmt::Display for FeatureSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Memory => "memory",
            Self::Inference => "inference",
        })
    }
}

impl FromStr for FeatureSet {
    type Err = EnvError;

    fn from_str(name: &str) -> Result<Self, EnvError> {
        match name {
            "memory" => Ok(Self::Memory),
            "inference" => Ok(Self::Inference),
            _ => Err(EnvError::Setup(format!("the features are \"memory\" or \"inference\", not {name:?}"))),
        }
    }
}

/// Turns one seat's observations of one game into features. Environments and replays use this same code.
///
/// ```
/// use generals_env::game::{Game, Rules};
/// use generals_env::{FeatureArrays, FeatureSet, Features, map::Seat};
///
/// let game = Game::new(Rules::default(), "aG9 . . bG1".parse()?);
/// let (set, size) = (FeatureSet::Memory, game.board().size());
/// let (mut features, mut row) = (Features::new(set, &game.info(Seat::A), size)?, FeatureArrays::new(set, size, 1));
/// features.observe(&game.observe(Seat::A))?;
/// features.write(row.as_mut())?;
/// assert_eq!((set.planes()[0], &row.planes[..4]), ("own_land", &[255, 0, 0, 0][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Features {
    set: FeatureSet,
    game: GameInfo,
    size: Size,
    planes: Planes,
    memory: Memory,
    scoreboard: Scoreboard,
    inference: Option<Box<Inference>>,
    mask: Mask,
    turn: u32,
}

impl Features {
    /// The features of a seat that has seen nothing of `game`, padded to `size`.
    ///
    /// # Errors
    ///
    /// If the board is larger than that.
    pub fn new(set: FeatureSet, game: &GameInfo, size: Size) -> Result<Self, EnvError> {
        let seat_count = game.teams.seat_count();
        Layout::new(size, seat_count).check(game.size, seat_count)?;
        let mut planes = Planes::new(set.planes().len(), size, game.size);
        let (memory, scoreboard) = (Memory::new(game, &mut planes), Scoreboard::default());
        let inference = (set == FeatureSet::Inference).then(|| Box::new(Inference::new(game)));
        Ok(Self { set, game: *game, size, planes, memory, scoreboard, inference, mask: Mask::default(), turn: 0 })
    }

    /// Takes in the next observation. Turns may be skipped or repeated. Takes O(tiles × seats).
    ///
    /// An earlier turn, or another board size, seat or teams, begins a new game under the same rules. Any other new
    /// game needs new `Features`.
    ///
    /// # Errors
    ///
    /// If that game's board is too large.
    pub fn observe(&mut self, observation: &Observation) -> Result<(), EnvError> {
        let game = GameInfo::new(self.game.rules, &observation.board);
        let seating = |game: &GameInfo| (game.size, game.teams, game.seat);
        if seating(&game) != seating(&self.game) || observation.turn() < self.turn {
            *self = Self::new(self.set, &game, self.size)?;
        }
        self.take_in(&View::of(observation, &game.rules, self.size), || observation);
        Ok(())
    }

    /// Writes the features as they are now to one row.
    ///
    /// # Errors
    ///
    /// If `row` is not one row of this set and size.
    pub fn write(&self, row: FeatureArraysMut<'_>) -> Result<(), EnvError> {
        row.check(self.set, self.size, 1)?;
        row.planes.copy_from(&self.planes.bytes);
        let inferred = self.inference.iter().flat_map(|inference| Inference::numbers(Some(inference)));
        for (number, (_, value)) in row.numbers.iter_mut().zip(self.scoreboard.numbers().into_iter().chain(inferred)) {
            *number = value;
        }
        self.mask.write(self.size, row.action_mask);
        Ok(())
    }

    /// Takes in a later view of the same game. Only inference needs its `observation`.
    pub(crate) fn take_in<O: Borrow<Observation>>(&mut self, view: &View<'_>, observation: impl FnOnce() -> O) {
        self.turn = view.board.turn();
        self.memory.observe(view, &mut self.planes);
        self.scoreboard.observe(view);
        self.mask.observe(view);
        if let Some(inference) = &mut self.inference {
            inference.observe(observation().borrow(), &mut self.planes);
        }
    }
}

/// Writes all of `board` as `seat` would see it without fog: the [`FeatureSet::TRUE_PLANES`], padded to `size`.
///
/// # Errors
///
/// If the board is larger than that, or `planes` has another length.
pub fn true_planes(board: &Board, seat: Seat, size: Size, planes: PlanesMut<'_>) -> Result<(), EnvError> {
    let seat_count = board.teams().seat_count();
    Layout::new(size, seat_count).check(board.size(), seat_count)?;
    if planes.len() != BOARD_PLANES * size.area() {
        return Err(EnvError::Arrays(1));
    }
    let mut shown = Planes::new(BOARD_PLANES, size, board.size());
    shown.show_board(board, seat);
    planes.copy_from(&shown.bytes);
    Ok(())
}
