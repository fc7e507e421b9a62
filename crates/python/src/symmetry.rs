use generals_env::{FlatActions, Symmetry};
use generals_map::Size;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{Arg, refuse};

type Sources<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray1<i64>>);

/// Where each tile and each action of the image comes from, under the symmetry at `index`.
#[pyfunction]
pub(crate) fn symmetry_sources(py: Python<'_>, index: Arg<usize>, shape: Arg<Size>) -> PyResult<Sources<'_>> {
    let symmetry = Symmetry::ALL.get(*index).ok_or_else(|| refuse(format_args!("there is no symmetry {}", *index)))?;
    let (size, places) = (*shape, |count: usize| (0..count as i64).collect::<Vec<_>>());
    let (image, tiles) = (symmetry.size(size), PyArray1::from_vec(py, symmetry.planes(&places(size.area()), size)));
    let actions = symmetry.by_action(&places(FlatActions::new(size).count()), size);
    Ok((tiles.reshape([image.height(), image.width()])?, PyArray1::from_vec(py, actions)))
}
