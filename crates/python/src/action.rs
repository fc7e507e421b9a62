//! Actions and tiles as tuples, and actions as arrays.

use generals_env::FlatActions;
use generals_game::Action;
use generals_map::{Move, Size, Tile};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Arg, Argument, numbers, refuse};
use crate::arrays::integers;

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

/// How an array holds actions on boards of one size.
#[derive(Clone, Copy)]
pub(crate) enum Coding {
    /// As five integers along a last axis.
    League(Size),
    /// As indices.
    Flat(Size),
}

impl Coding {
    /// The actions of an array with these `leading` axes. `place` names the one at an index, for an error.
    pub(crate) fn read(
        self,
        array: &Bound<'_, PyAny>,
        leading: &[usize],
        place: impl Fn(usize) -> String,
    ) -> PyResult<Vec<Action>> {
        let (array, expected) = (integers(array, "actions")?, self.shape(leading));
        let Some(numbers) = array.as_slice().filter(|_| array.shape() == expected) else {
            return Err(refuse(format_args!("the actions have the shape {:?}, not {expected:?}", array.shape())));
        };
        let refuse = |row: usize, fault: &dyn std::fmt::Display| refuse(format_args!("{}: {fault}", place(row)));
        match self {
            Self::League(size) => {
                let decode = |(row, &five)| Action::decode(five, size).map_err(|error| refuse(row, &error));
                numbers.as_chunks().0.iter().enumerate().map(decode).collect()
            }
            Self::Flat(size) => {
                let actions = FlatActions::new(size);
                let decode = |(row, &index): (usize, &i64)| {
                    let action = usize::try_from(index).ok().and_then(|index| actions.decode(index));
                    action.ok_or_else(|| {
                        refuse(row, &format_args!("the index {index} is not from 0 to {}", actions.pass()))
                    })
                };
                numbers.iter().enumerate().map(decode).collect()
            }
        }
    }

    /// An array of `actions`, with these `leading` axes.
    pub(crate) fn write<'py>(
        self,
        py: Python<'py>,
        actions: impl IntoIterator<Item = Action>,
        leading: &[usize],
    ) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let numbers: Vec<i64> = match self {
            Self::League(_) => actions.into_iter().flat_map(Action::encode).collect(),
            Self::Flat(size) => {
                let flat = FlatActions::new(size);
                actions.into_iter().map(|action| flat.encode(action).unwrap_or(flat.pass()) as i64).collect()
            }
        };
        PyArray1::from_vec(py, numbers).reshape(self.shape(leading))
    }

    fn shape(self, leading: &[usize]) -> Vec<usize> {
        if let Self::League(_) = self { [leading, &[5]].concat() } else { leading.to_vec() }
    }

    fn convert<'py>(self, array: &Bound<'py, PyAny>, to: Self) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let mut leading = integers(array, "actions")?.shape().to_vec();
        leading.truncate(leading.len().saturating_sub(self.shape(&[]).len()));
        to.write(array.py(), self.read(array, &leading, |row| format!("action {row}"))?, &leading)
    }
}

/// The index of each action of five integers, on boards that are padded to `shape`.
#[pyfunction]
pub(crate) fn encode<'py>(actions: &Bound<'py, PyAny>, shape: Arg<Size>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
    Coding::League(*shape).convert(actions, Coding::Flat(*shape))
}

/// The five integers of each index, on boards that are padded to `shape`.
#[pyfunction]
pub(crate) fn decode<'py>(indices: &Bound<'py, PyAny>, shape: Arg<Size>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
    Coding::Flat(*shape).convert(indices, Coding::League(*shape))
}
