use generals_game::Action;
use generals_map::{Direction, Move, Size};

const BUILD_PLANE: usize = 8;

/// Every action on a board as one index, for a policy with one output for each.
///
/// There are nine planes with a place for each tile: whole moves up, down, left and right, half moves in the same
/// order, and builds. The pass comes last.
///
/// ```
/// use generals_env::{FlatActions, game::Action, map::Size};
///
/// let actions = FlatActions::new(Size::new(2, 3)?);
/// assert_eq!(actions.count(), 9 * 6 + 1);
/// assert_eq!(actions.decode(54), Some(Action::Pass));
/// # Ok::<(), generals_env::map::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlatActions(Size);

impl FlatActions {
    /// The actions on boards that are padded to `size`.
    pub const fn new(size: Size) -> Self {
        Self(size)
    }

    /// How many there are.
    pub const fn count(self) -> usize {
        self.pass() + 1
    }

    /// The index of the pass.
    pub const fn pass(self) -> usize {
        (BUILD_PLANE + 1) * self.0.area()
    }

    /// The index of `action`, unless its tile is off the board.
    #[inline]
    pub fn encode(self, action: Action) -> Option<usize> {
        let (plane, tile) = match action {
            Action::Pass => return Some(self.pass()),
            Action::Move(mv) => (mv.direction as usize + Direction::ALL.len() * usize::from(mv.half), mv.from),
            Action::Build(tile) => (BUILD_PLANE, tile),
        };
        self.0.contains(tile).then(|| plane * self.0.area() + self.0.index(tile))
    }

    /// The action at `index`, if there is one.
    pub fn decode(self, index: usize) -> Option<Action> {
        let (plane, from) = (index / self.0.area(), self.0.tile_at(index % self.0.area()));
        match plane {
            ..BUILD_PLANE => Some(Move { from, direction: Direction::ALL[plane % 4], half: plane >= 4 }.into()),
            BUILD_PLANE => Some(Action::Build(from)),
            _ => (index == self.pass()).then_some(Action::Pass),
        }
    }
}
