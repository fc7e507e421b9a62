//! Observations in rows, one flat array for each field.

use crate::rows::split_off;
use crate::{EnvError, Layout};

/// Rows of observations. [`ArraysMut`] describes the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are those of `ArraysMut`")]
pub struct Arrays {
    pub type_grid: Vec<u8>,
    pub owner_grid: Vec<u8>,
    pub army_grid: Vec<i32>,
    pub mask: Vec<u8>,
    pub numbers: Vec<i64>,
}

/// Memory for rows of observations, which may be anyone's. A board lies in the top left corner of its grids, and the
/// rest is mountains.
#[derive(Debug)]
pub struct ArraysMut<'a> {
    /// Rows × height × width: the league's code of each tile's terrain.
    pub type_grid: &'a mut [u8],
    /// Rows × height × width: 0 for nobody, otherwise the owner's seat plus 1.
    pub owner_grid: &'a mut [u8],
    /// Rows × height × width: the army on each tile.
    pub army_grid: &'a mut [i32],
    /// Rows × 5 × height × width: 1 where the seat can move up, down, left or right, or build. It can always pass.
    pub mask: &'a mut [u8],
    /// Rows × [`Layout::numbers`]: the turn, the seat, and the board's height and width. Then every seat's army, every
    /// seat's land, 1 for every seat that is alive, and the first seat of every seat's team. Last come the
    /// [rules](crate::RuleCodes).
    pub numbers: &'a mut [i64],
}

impl Arrays {
    /// Room for `rows` observations.
    pub fn new(layout: Layout, rows: usize) -> Self {
        let tiles = rows * layout.size.area();
        Self {
            type_grid: vec![0; tiles],
            owner_grid: vec![0; tiles],
            army_grid: vec![0; tiles],
            mask: vec![0; tiles * Layout::MASK_PLANES],
            numbers: vec![0; rows * layout.numbers()],
        }
    }

    /// All of it, to write to.
    pub fn as_mut(&mut self) -> ArraysMut<'_> {
        let Self { type_grid, owner_grid, army_grid, mask, numbers } = self;
        ArraysMut { type_grid, owner_grid, army_grid, mask, numbers }
    }
}

impl ArraysMut<'_> {
    pub(crate) fn check(&self, layout: Layout, rows: usize) -> Result<(), EnvError> {
        let tiles = rows * layout.size.area();
        let fits = [self.type_grid.len(), self.owner_grid.len(), self.army_grid.len()] == [tiles; 3]
            && self.mask.len() == tiles * Layout::MASK_PLANES
            && self.numbers.len() == rows * layout.numbers();
        if fits { Ok(()) } else { Err(EnvError::Arrays(rows)) }
    }

    /// Splits off the first `rows`, which it must have.
    pub(crate) fn take(&mut self, layout: Layout, rows: usize) -> Self {
        let tiles = rows * layout.size.area();
        Self {
            type_grid: split_off(&mut self.type_grid, tiles),
            owner_grid: split_off(&mut self.owner_grid, tiles),
            army_grid: split_off(&mut self.army_grid, tiles),
            mask: split_off(&mut self.mask, tiles * Layout::MASK_PLANES),
            numbers: split_off(&mut self.numbers, rows * layout.numbers()),
        }
    }

    pub(crate) fn reborrow(&mut self) -> ArraysMut<'_> {
        let Self { type_grid, owner_grid, army_grid, mask, numbers } = self;
        ArraysMut { type_grid, owner_grid, army_grid, mask, numbers }
    }
}
