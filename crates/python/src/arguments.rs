//! Arguments from Python. Whatever is wrong with one is a `ValueError`.

use std::fmt::Display;
use std::ops::Deref;
use std::path::PathBuf;
use std::str::FromStr;

use generals_env::FeatureSet;
use generals_game::{Effort, Release, Variant};
use generals_map::{MapMatrix, Seat, Size, Teams, Tile};
use numpy::{AllowTypeChange, PyArrayLike2};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// About a second of search, during which Ctrl-C has to wait.
const MOST_EFFORT: u64 = 100_000_000;

pub(crate) fn refuse(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An argument of type `T`.
pub(crate) struct Arg<T>(pub(crate) T);

pub(crate) trait Argument: Sized {
    /// What it takes, for the message about anything else.
    const EXPECTED: &str;

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl<T: Argument> FromPyObject<'_, '_> for Arg<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        T::read(&object).map(Self).map_err(|error| {
            let py = object.py();
            let is_mistyped = error.is_instance_of::<PyTypeError>(py) || error.is_instance_of::<PyOverflowError>(py);
            if is_mistyped { mismatch::<T>(&object) } else { error }
        })
    }
}

impl<T> Deref for Arg<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub(crate) fn mismatch<T: Argument>(found: &Bound<'_, PyAny>) -> PyErr {
    refuse(format_args!("expected {}, but found {:.80}", T::EXPECTED, format!("{found:?}")))
}

/// A sequence of exactly `N` whole numbers, as a part of a `T`.
pub(crate) fn numbers<T: Argument, const N: usize>(object: &Bound<'_, PyAny>) -> PyResult<[i64; N]> {
    object.extract().map_err(|_| mismatch::<T>(object))
}

macro_rules! extracted {
    ($($type:ty: $expected:literal,)*) => {$(
        impl Argument for $type {
            const EXPECTED: &str = $expected;

            fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
                object.extract()
            }
        }
    )*};
}

extracted! {
    bool: "True or False",
    f32: "a number",
    f64: "a number",
    u32: "a number of turns",
    u64: "a seed from 0 to 2**64 - 1",
    usize: "a whole number from 0",
    String: "text",
    PathBuf: "a path",
    Vec<(Vec<Option<String>>, f64)>: "a pool with a number for each weight",
    Vec<u64>: "a list of counts",
    Vec<bool>: "a reset_mask with True or False for each game",
    Vec<usize>: "a seat's number, or a list of them",
}

fn parsed<T: FromStr<Err: Display>>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    object.extract::<String>()?.parse().map_err(refuse)
}

impl Argument for Variant {
    const EXPECTED: &str = "the name of a variant";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        parsed(object)
    }
}

impl Argument for FeatureSet {
    const EXPECTED: &str = "the name of the features, \"memory\" or \"inference\"";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        parsed(object)
    }
}

impl Argument for Release {
    const EXPECTED: &str = "a release of the league as text, \"0.3\" or \"0.7\"";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        parsed(object)
    }
}

impl Argument for Effort {
    const EXPECTED: &str = "an effort: \"fast\", \"league\" or up to 100 million units";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let effort = if object.is_instance_of::<PyString>() { parsed(object)? } else { Self::new(object.extract()?) };
        if effort.units() <= MOST_EFFORT { Ok(effort) } else { Err(mismatch::<Self>(object)) }
    }
}

impl Argument for Seat {
    const EXPECTED: &str = "a seat from 0 to 15";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::new(object.extract()?).ok_or_else(|| mismatch::<Self>(object))
    }
}

impl Argument for Tile {
    const EXPECTED: &str = "a tile as (row, column)";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let [row, col] = numbers::<Self, 2>(object)?.map(|number| number as usize);
        Size::MAX.tile(row, col).ok_or_else(|| mismatch::<Self>(object))
    }
}

impl Argument for Size {
    const EXPECTED: &str = "a shape as (height, width)";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let [height, width] = numbers::<Self, 2>(object)?.map(|side| side.max(0) as usize);
        Self::new(height, width).map_err(refuse)
    }
}

impl Argument for MapMatrix<f32> {
    const EXPECTED: &str = "a grid of numbers";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let grid = object.extract::<PyArrayLike2<'_, f32, AllowTypeChange>>().map_err(|_| mismatch::<Self>(object))?;
        grid.as_array().try_into().map_err(refuse)
    }
}

pub(crate) fn seat_in(teams: &Teams, seat: Seat) -> PyResult<Seat> {
    let missing = || refuse(format_args!("a game of {} seats has no seat {}", teams.seat_count(), seat.index()));
    teams.contains(seat).then_some(seat).ok_or_else(missing)
}
