//! Actions and tiles as tuples.

use generals_game::Action;
use generals_map::{Move, Tile};
use pyo3::prelude::*;

use crate::arguments::{Argument, numbers, refuse};

pub(crate) type ActionTuple = (i64, i64, i64, i64, i64);
pub(crate) type TileTuple = (usize, usize);

pub(crate) fn action_tuple(action: impl Into<Action>) -> ActionTuple {
    action.into().encode().into()
}

pub(crate) fn move_tuples<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<ActionTuple> {
    moves.into_iter().copied().map(action_tuple).collect()
}

pub(crate) fn tile_tuple(tile: Tile) -> TileTuple {
    (tile.row(), tile.col())
}

impl Argument for Action {
    const EXPECTED: &str = "an action as (kind, row, column, direction, split), or None to pass";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.is_none() { Ok(Self::Pass) } else { numbers::<Self, 5>(object)?.try_into().map_err(refuse) }
    }
}

impl Argument for Vec<Action> {
    const EXPECTED: &str = "a list of actions";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.try_iter()?.map(|action| Action::read(&action?)).collect()
    }
}
