//! Features as dictionaries of arrays, and the class that computes them outside an environment.

use generals_env::{FeatureArraysMut, FeatureSet, FlatActions, Layout, PlanesMut};
use generals_game::GameInfo;
use generals_map::Size;
use numpy::{PyArrayDescr, PyArrayDescrMethods, dtype};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Arg, Argument, mismatch, refuse};
use crate::arrays::Batch;
use crate::history::History;
use crate::observation::{Observation, Seen};
use crate::work::Shared;

/// What planes are made of.
#[derive(Clone, Copy)]
pub(crate) enum Dtype {
    Float,
    Byte,
}

impl Argument for Dtype {
    const EXPECTED: &str = "the dtype float32 or uint8";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, found) = (object.py(), PyArrayDescr::new(object.py(), object)?);
        let known = [(Self::Float, dtype::<f32>(py)), (Self::Byte, dtype::<u8>(py))];
        known.iter().find(|(_, it)| it.is_equiv_to(&found)).map(|&(it, _)| it).ok_or_else(|| mismatch::<Self>(object))
    }
}

/// The size to which an environment pads the boards of `game`.
pub(crate) fn usual_size(game: &GameInfo) -> Size {
    Layout::of_seats(game.teams.seat_count(), game.rules.release).holding(game.size).size
}

/// `count` planes for each row, as `write` fills them.
pub(crate) fn write_planes<'py, T>(
    batch: &Batch<'_, 'py>,
    count: usize,
    size: Size,
    dtype: Dtype,
    write: impl FnOnce(PlanesMut<'_>) -> PyResult<T>,
) -> PyResult<(Bound<'py, PyAny>, T)> {
    let shape = [count, size.height(), size.width()];
    match dtype {
        Dtype::Float => {
            let mut planes = batch.array("planes", &shape)?;
            Ok((planes.as_any().clone(), write(PlanesMut::Floats(planes.as_slice_mut()?))?))
        }
        Dtype::Byte => {
            let mut planes = batch.array("planes", &shape)?;
            Ok((planes.as_any().clone(), write(PlanesMut::Bytes(planes.as_slice_mut()?))?))
        }
    }
}

/// The features of `set`, as `write` fills them.
pub(crate) fn write<'py, T>(
    batch: &Batch<'_, 'py>,
    set: FeatureSet,
    size: Size,
    dtype: Dtype,
    write: impl FnOnce(FeatureArraysMut<'_>) -> PyResult<T>,
) -> PyResult<(Bound<'py, PyDict>, T)> {
    let mut numbers = batch.array("numbers", &[set.numbers().len()])?;
    let mut action_mask = batch.array("action_mask", &[FlatActions::new(size).count()])?;
    let (planes, result) = write_planes(batch, set.planes().len(), size, dtype, |planes| {
        write(FeatureArraysMut { planes, numbers: numbers.as_slice_mut()?, action_mask: action_mask.as_slice_mut()? })
    })?;
    let arrays = PyDict::new(batch.py);
    arrays.set_item("planes", planes)?;
    arrays.set_item("numbers", numbers.as_any())?;
    arrays.set_item("action_mask", action_mask.as_any())?;
    Ok((arrays, result))
}

/// Turns one seat's observations into the features that an environment gives. Make one for each game.
///
/// Without a `shape`, boards are padded as an environment pads them.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Features {
    set: FeatureSet,
    size: Option<Size>,
    dtype: Dtype,
    game: Shared<Option<Watched>>,
}

struct Watched {
    features: generals_env::Features,
    size: Size,
    history: History,
}

impl Features {
    fn take_in(&self, py: Python<'_>, now: &Observation) -> PyResult<()> {
        let observed = self.game.with(py, |game| match game {
            Some(game) if game.history.is_continued_by(now) => {
                game.history.push(now);
                game.features.observe(&now.seen)
            }
            _ => {
                let size = self.size.unwrap_or_else(|| usual_size(&now.info()));
                let features = generals_env::Features::new(self.set, &now.info(), size)?;
                game.insert(Watched { features, size, history: History::of(now) }).features.observe(&now.seen)
            }
        });
        observed?.map_err(refuse)
    }
}

#[pymethods]
impl Features {
    #[new]
    #[pyo3(signature = (features=Arg(FeatureSet::Memory), shape=None, dtype=Arg(Dtype::Float)))]
    #[pyo3(text_signature = "(features='memory', shape=None, dtype='float32')")]
    fn new(features: Arg<FeatureSet>, shape: Option<Arg<Size>>, dtype: Arg<Dtype>) -> Self {
        Self { set: *features, size: shape.as_deref().copied(), dtype: *dtype, game: Shared::new(None) }
    }

    /// The name of each plane.
    #[getter]
    fn planes(&self) -> &[&str] {
        self.set.planes()
    }

    /// The name of each number.
    #[getter]
    fn numbers(&self) -> &[&str] {
        self.set.numbers()
    }

    /// Takes in the next observation. Turns may be skipped or repeated.
    fn observe(&self, py: Python<'_>, observation: Seen) -> PyResult<()> {
        self.take_in(py, observation.get())
    }

    /// The `planes`, `numbers` and `action_mask` as they are now.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let unseen = || refuse("the features have observed nothing yet");
        let size = self.game.with(py, |game| game.as_ref().map(|game| game.size))?.ok_or_else(unseen)?;
        let (arrays, ()) = write(&Batch::new(py, &[]), self.set, size, self.dtype, |row| {
            self.game.with(py, |game| game.as_ref().ok_or_else(unseen)?.features.write(row).map_err(refuse))?
        })?;
        Ok(arrays)
    }

    fn __getnewargs__(&self) -> (String, Option<(usize, usize)>, &'static str) {
        let dtype = if let Dtype::Float = self.dtype { "float32" } else { "uint8" };
        (self.set.to_string(), self.size.map(|size| (size.height(), size.width())), dtype)
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.game.with(py, |game| game.as_ref().map(|game| game.history.to_json()).transpose())?
    }

    fn __setstate__(&self, py: Python<'_>, saved: &str) -> PyResult<()> {
        History::from_json(saved, |now| self.take_in(py, now)).map(drop)
    }
}
