use generals_game::Action;
use generals_map::{Direction, Move, Size, Tile};

use crate::FlatActions;

/// One of the eight ways to turn and mirror a board. The rules are the same on each image.
///
/// Each method takes the `size` of the board before the change. Padding is turned with the board.
///
/// ```
/// use generals_env::{Symmetry, map::Size};
///
/// let (mirror, size) = (Symmetry::ALL[1], Size::new(2, 3)?);
/// assert_eq!(mirror.planes(&[1, 2, 3, 4, 5, 6], size), [3, 2, 1, 6, 5, 4]);
/// # Ok::<(), generals_env::map::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    flips_columns: bool,
    flips_rows: bool,
    /// After the flips.
    transposes: bool,
}

impl Symmetry {
    /// All eight, from the one that changes nothing. In an index, 1 swaps left and right, 2 swaps up and down, and 4
    /// then swaps rows and columns.
    pub const ALL: [Self; 8] =
        [Self::at(0), Self::at(1), Self::at(2), Self::at(3), Self::at(4), Self::at(5), Self::at(6), Self::at(7)];

    const fn at(index: u8) -> Self {
        Self { flips_columns: index & 1 != 0, flips_rows: index & 2 != 0, transposes: index & 4 != 0 }
    }

    /// The one that undoes this.
    #[must_use]
    pub fn inverse(self) -> Self {
        if self.transposes {
            Self { flips_columns: self.flips_rows, flips_rows: self.flips_columns, ..self }
        } else {
            self
        }
    }

    /// The size of the image.
    pub fn size(self, size: Size) -> Size {
        if self.transposes { Size::new(size.width(), size.height()).unwrap_or(size) } else { size }
    }

    /// The image of `action`. One that is off the board becomes a pass.
    pub fn action(self, action: Action, size: Size) -> Action {
        match action {
            Action::Move(mv) if size.contains(mv.from) => {
                Move { from: self.tile(mv.from, size), direction: self.direction(mv.direction), ..mv }.into()
            }
            Action::Build(tile) if size.contains(tile) => Action::Build(self.tile(tile, size)),
            _ => Action::Pass,
        }
    }

    /// The image of each whole plane in `planes`.
    pub fn planes<T: Copy>(self, planes: &[T], size: Size) -> Vec<T> {
        let image = self.size(size);
        let sources: Vec<usize> = image.tiles().map(|tile| size.index(self.inverse().tile(tile, image))).collect();
        planes.chunks_exact(size.area()).flat_map(|plane| sources.iter().map(|&source| plane[source])).collect()
    }

    /// The image of each whole row in `rows`, which have a value for each of the [`FlatActions`], as masks do.
    pub fn by_action<T: Copy>(self, rows: &[T], size: Size) -> Vec<T> {
        let (actions, image) = (FlatActions::new(size), self.size(size));
        let source = |index| actions.encode(self.inverse().action(FlatActions::new(image).decode(index)?, image));
        let sources: Vec<usize> = (0..actions.count()).filter_map(source).collect();
        rows.chunks_exact(actions.count()).flat_map(|row| sources.iter().map(|&source| row[source])).collect()
    }

    fn tile(self, tile: Tile, size: Size) -> Tile {
        let row = if self.flips_rows { size.height() - 1 - tile.row() } else { tile.row() };
        let col = if self.flips_columns { size.width() - 1 - tile.col() } else { tile.col() };
        if self.transposes { Tile::new(col, row) } else { Tile::new(row, col) }
    }

    fn direction(self, direction: Direction) -> Direction {
        let is_vertical = matches!(direction, Direction::Up | Direction::Down);
        let is_flipped = if is_vertical { self.flips_rows } else { self.flips_columns };
        let is_rising = matches!(direction, Direction::Down | Direction::Right) != is_flipped;
        match (is_vertical != self.transposes, is_rising) {
            (true, false) => Direction::Up,
            (true, true) => Direction::Down,
            (false, false) => Direction::Left,
            (false, true) => Direction::Right,
        }
    }
}
