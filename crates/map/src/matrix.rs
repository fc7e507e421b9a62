use std::ops::{Index, IndexMut};

use ndarray::{Array2, ArrayView2, ArrayViewMut2};

use crate::{Size, SizeError, Tile, TileSet};

const ROW_MAJOR: &str = "every constructor stores the matrix row by row";

/// A value for each tile of a board.
///
/// ```
/// use generals_map::{MapMatrix, Size, Tile};
///
/// let mut heat = MapMatrix::filled(Size::new(2, 3)?, 0.0);
/// heat[Tile::new(1, 2)] = 0.5;
/// assert_eq!(heat.view().sum(), 0.5);
/// # Ok::<(), generals_map::SizeError>(())
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct MapMatrix<T> {
    size: Size,
    values: Array2<T>,
}

impl<T> MapMatrix<T> {
    /// The same value on every tile.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: Array2::from_elem((size.height(), size.width()), value) }
    }

    /// The value that `value_of` gives each tile.
    pub fn from_fn(size: Size, mut value_of: impl FnMut(Tile) -> T) -> Self {
        let shape = (size.height(), size.width());
        Self { size, values: Array2::from_shape_fn(shape, |(row, col)| value_of(Tile::new(row, col))) }
    }

    /// Wraps values given row by row, if there is one for each tile.
    pub fn from_vec(size: Size, values: Vec<T>) -> Option<Self> {
        let values = Array2::from_shape_vec((size.height(), size.width()), values).ok()?;
        Some(Self { size, values })
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value on `tile`, unless that is off the board.
    #[inline]
    pub fn get(&self, tile: Tile) -> Option<&T> {
        self.values.get((tile.row(), tile.col()))
    }

    /// Each tile with its value, row by row.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (Tile, &T)> + Clone {
        self.size.tiles().zip(self.as_slice())
    }

    /// A matrix of what `convert` makes of each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> MapMatrix<U> {
        MapMatrix { size: self.size, values: self.values.map(convert) }
    }

    /// The tiles whose value passes `test`.
    #[inline]
    pub fn tiles_where(&self, test: impl FnMut(&T) -> bool) -> TileSet {
        TileSet::matching(self.size, self.as_slice(), test)
    }

    /// The values as an ndarray, indexed by `[row, col]`.
    pub fn view(&self) -> ArrayView2<'_, T> {
        self.values.view()
    }

    /// The values as a mutable ndarray.
    pub fn view_mut(&mut self) -> ArrayViewMut2<'_, T> {
        self.values.view_mut()
    }

    /// The values row by row, for hot loops. [`Size::index`] finds a tile in it.
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "the layout is an invariant")]
    pub fn as_slice(&self) -> &[T] {
        self.values.as_slice().expect(ROW_MAJOR)
    }

    /// The mutable form of [`as_slice`](Self::as_slice).
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "the layout is an invariant")]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.values.as_slice_mut().expect(ROW_MAJOR)
    }
}

impl<T: Clone> Clone for MapMatrix<T> {
    fn clone(&self) -> Self {
        Self { size: self.size, values: self.values.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.size = source.size;
        self.values.clone_from(&source.values);
    }
}

impl<T: Clone> TryFrom<ArrayView2<'_, T>> for MapMatrix<T> {
    type Error = SizeError;

    fn try_from(view: ArrayView2<'_, T>) -> Result<Self, SizeError> {
        let size = Size::new(view.nrows(), view.ncols())?;
        Ok(Self { size, values: view.as_standard_layout().into_owned() })
    }
}

impl<T> Index<Tile> for MapMatrix<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.values[(tile.row(), tile.col())]
    }
}

impl<T> IndexMut<Tile> for MapMatrix<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.values[(tile.row(), tile.col())]
    }
}
