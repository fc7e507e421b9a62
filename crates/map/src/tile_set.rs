use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{MAX_SIDE, Size, Tile};

/// A set of tiles, one bit each. It fits any board and never allocates.
///
/// `|`, `&` and `-` are union, intersection and difference.
///
/// ```
/// use generals_map::{Size, Tile, TileSet};
///
/// let size = Size::new(5, 5)?;
/// let land = TileSet::from_iter([Tile::new(0, 0)]);
/// assert_eq!(land.sight(size).len(), 4);
/// assert_eq!((land.spread(size) - land).len(), 2);
/// # Ok::<(), generals_map::SizeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileSet {
    rows: [u64; MAX_SIDE],
}

impl TileSet {
    /// The empty set.
    #[inline]
    pub const fn new() -> Self {
        Self { rows: [0; MAX_SIDE] }
    }

    /// Every tile of a board.
    pub fn all(size: Size) -> Self {
        let mut set = Self::new();
        set.rows[..size.height()].fill(row_mask(size));
        set
    }

    /// Whether `tile` is in the set.
    #[inline]
    pub const fn contains(&self, tile: Tile) -> bool {
        self.rows[tile.row()] >> tile.col() & 1 == 1
    }

    /// Adds `tile`, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, tile: Tile) -> bool {
        let new = !self.contains(tile);
        self.rows[tile.row()] |= 1 << tile.col();
        new
    }

    /// Removes `tile`, and says whether it was there.
    #[inline]
    pub const fn remove(&mut self, tile: Tile) -> bool {
        let present = self.contains(tile);
        self.rows[tile.row()] &= !(1 << tile.col());
        present
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether there is no tile.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.iter().fold(0, |any, row| any | row) == 0
    }

    /// Whether the sets share no tile.
    #[inline]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.rows.iter().zip(&other.rows).fold(0, |any, (ours, theirs)| any | ours & theirs) == 0
    }

    /// The tiles, row by row.
    #[inline]
    pub fn iter(&self) -> Tiles<'_> {
        // Most boards use a third of the rows. The rest are ruled out eight at a time.
        let blocks = self.rows.as_chunks::<8>().0;
        let last = blocks.iter().rposition(|block| block.iter().fold(0, |any, row| any | row) != 0).unwrap_or(0);
        Tiles { rows: blocks[..=last].as_flattened(), row: 0, left: self.rows[0] }
    }

    /// The neighbours of `tile` that are in the set.
    #[inline]
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        Size::MAX.neighbours(tile).filter(|&next| self.contains(next))
    }

    /// These tiles and all that share an edge with one.
    #[must_use]
    pub fn spread(&self, size: Size) -> Self {
        self.grown(size, |above, row, below| above | widen(row) | below)
    }

    /// All that the owner of these tiles sees.
    #[must_use]
    pub fn sight(&self, size: Size) -> Self {
        self.grown(size, |above, row, below| widen(above | row | below))
    }

    /// A byte for each tile of the largest board, which is 0 unless the tile is both in the set and within `size`.
    #[inline]
    pub(crate) fn flags(&self, size: Size) -> [u8; Size::MAX.area()] {
        let mut flags = [0; Size::MAX.area()];
        for (flags, bits) in flags.chunks_exact_mut(MAX_SIDE).zip(&self.rows[..size.height()]) {
            let bytes = (bits & row_mask(size)).to_le_bytes();
            for (eight, byte) in flags.as_chunks_mut().0.iter_mut().zip(bytes).take(size.width().div_ceil(8)) {
                // Copy the byte eight times, and keep another bit of each copy.
                *eight = ((u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
            }
        }
        flags
    }

    /// The tiles of `cells`, a board row by row, that pass `test`.
    #[inline]
    pub(crate) fn matching<T>(size: Size, cells: &[T], mut test: impl FnMut(&T) -> bool) -> Self {
        let mut set = Self::new();
        for (bits, row) in set.rows.iter_mut().zip(cells.chunks_exact(size.width())) {
            // Four at a time, which the compiler unrolls.
            let (rest, fours) = row.as_rchunks::<4>();
            let mut shift_in = |bits: u64, cell: &T| bits << 1 | u64::from(test(cell));
            let high = fours.iter().rev().fold(0, |bits, four| bits << 4 | four.iter().rev().fold(0, &mut shift_in));
            *bits = rest.iter().rev().fold(high, shift_in);
        }
        set
    }

    #[inline]
    fn grown(&self, size: Size, combine: impl Fn(u64, u64, u64) -> u64) -> Self {
        let mut grown = Self::new();
        let mut above = 0;
        for row in 0..size.height() {
            let below = self.rows.get(row + 1).copied().unwrap_or(0);
            grown.rows[row] = combine(above, self.rows[row], below) & row_mask(size);
            above = self.rows[row];
        }
        grown
    }
}

const fn row_mask(size: Size) -> u64 {
    u64::MAX >> (MAX_SIDE - size.width())
}

const fn widen(row: u64) -> u64 {
    row << 1 | row | row >> 1
}

macro_rules! set_operator {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident, $combine:expr) => {
        impl $Assign for TileSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for (ours, theirs) in self.rows.iter_mut().zip(other.rows) {
                    *ours = $combine(*ours, theirs);
                }
            }
        }

        impl $Operator for TileSet {
            type Output = Self;

            #[inline]
            fn $operate(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
set_operator!(Sub::sub, SubAssign::sub_assign, without);

const fn without(ours: u64, theirs: u64) -> u64 {
    ours & !theirs
}

impl Default for TileSet {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl Extend<Tile> for TileSet {
    fn extend<I: IntoIterator<Item = Tile>>(&mut self, tiles: I) {
        for tile in tiles {
            self.insert(tile);
        }
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::new();
        set.extend(tiles);
        set
    }
}

impl<'a> IntoIterator for &'a TileSet {
    type Item = Tile;
    type IntoIter = Tiles<'a>;

    #[inline]
    fn into_iter(self) -> Tiles<'a> {
        self.iter()
    }
}

/// The tiles of a [`TileSet`], row by row.
#[derive(Clone, Debug)]
pub struct Tiles<'a> {
    rows: &'a [u64],
    row: usize,
    left: u64,
}

impl Iterator for Tiles<'_> {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        while self.left == 0 {
            self.left = *self.rows.get(self.row + 1)?;
            self.row += 1;
        }
        let col = self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(Tile::new(self.row, col))
    }
}
