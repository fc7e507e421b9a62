use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};

use generals_env::{FeatureSet, Layout, demonstration, demonstration_features};
use generals_files::{FileError, Kind, Outputs};
use generals_game::{Action, GameInfo, Release};
use generals_map::{Seat, Size};
use numpy::PyArray1;
use pyo3::exceptions::{PyOSError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tempfile::NamedTempFile;

use crate::action::Coding;
use crate::arguments::{Arg, refuse, seat_in};
use crate::arrays::{self, Batch};
use crate::features::{self, Dtype, usual_size};
use crate::observation::Observation;
use crate::work::detached;

/// A recorded game.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Replay(
    pub(crate) generals_replay::Replay,
    /// The warnings of the file that it came from, which a pickled copy could not work out again.
    pub(crate) Vec<String>,
);

/// Reads a replay of ours, of the league or of generals.io, known by its content.
///
/// It plays the game through, and warns if that may not be the game that was played. The league's JSON names no
/// release, so it is read under `league`, or else under the release with which it agrees.
#[pyfunction]
#[pyo3(signature = (path, league=None))]
pub(crate) fn load_replay(py: Python<'_>, path: Arg<PathBuf>, league: Option<Arg<Release>>) -> PyResult<Replay> {
    let (replay, warnings) = detached(py, || load(&path, league.as_deref().copied()))?.map_err(refuse)?;
    for warning in &warnings {
        let message = CString::new(FileError::new(&path, warning).to_string()).map_err(refuse)?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    Ok(Replay(replay, warnings))
}

/// The replay and its warnings.
fn load(path: &Path, league: Option<Release>) -> Result<(generals_replay::Replay, Vec<String>), FileError> {
    let mut replay = league.into_iter().fold(generals_replay::Replay::load(path)?, generals_replay::Replay::under);
    let mut warnings = replay.warnings();
    if let Some(release) = (league.is_none() && !warnings.is_empty()).then(|| replay.agreeing_release()).flatten() {
        replay = replay.under(release);
        warnings = replay.warnings();
    }
    Ok((replay, warnings))
}

#[pymethods]
impl Replay {
    /// The name in each seat.
    #[getter]
    fn players(&self) -> &[String] {
        self.0.players().values()
    }

    /// The number of steps recorded.
    #[getter]
    fn turns(&self) -> usize {
        self.0.steps().len()
    }

    /// The board's height and width.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.start().size().height(), self.0.start().size().width())
    }

    /// The winner, or the first living seat of the winning team. None is a draw, or a record that stops early.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.ending()?.winner.map(Seat::index)
    }

    /// The league's score for each seat, unless the record stops early.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        Some(PyArray1::from_slice(py, self.0.ending()?.scores.values()))
    }

    /// Why this may not be the game that was played, as `load_replay` warns. It is empty for a sound replay.
    #[getter]
    fn warnings(&self) -> &[String] {
        &self.1
    }

    /// The arrays of an environment for each turn that `seat` began alive, padded to `shape`, with its `action`.
    #[pyo3(signature = (seat, shape=None))]
    fn arrays<'py>(&self, py: Python<'py>, seat: Arg<Seat>, shape: Option<Arg<Size>>) -> PyResult<Bound<'py, PyDict>> {
        let start = self.0.start();
        let seat = seat_in(start.teams(), *seat)?;
        let layout = Layout::new(shape.map_or(start.size(), |shape| *shape), start.teams().seat_count());
        let (arrays, actions) = arrays::write(&Batch::new(py, &[self.turns()]), layout, |rows| {
            detached(py, || demonstration(&self.0, seat, layout, rows))?.map_err(refuse)
        })?;
        with_actions(&arrays, actions, Coding::League(layout.size))
    }

    /// The features of an environment for each turn that `seat` began alive, with the index of its `action`.
    #[pyo3(signature = (seat, features=Arg(FeatureSet::Memory), shape=None, dtype=Arg(Dtype::Float)))]
    #[pyo3(text_signature = "($self, seat, features='memory', shape=None, dtype='float32')")]
    fn features<'py>(
        &self,
        py: Python<'py>,
        seat: Arg<Seat>,
        features: Arg<FeatureSet>,
        shape: Option<Arg<Size>>,
        dtype: Arg<Dtype>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let seat = seat_in(self.0.start().teams(), *seat)?;
        let size = shape.map_or_else(|| usual_size(&GameInfo::new(*self.0.rules(), self.0.start())), |shape| *shape);
        let (arrays, actions) = features::write(&Batch::new(py, &[self.turns()]), *features, size, *dtype, |rows| {
            detached(py, || demonstration_features(&self.0, seat, *features, size, rows))?.map_err(refuse)
        })?;
        with_actions(&arrays, actions, Coding::Flat(size))
    }

    /// What `seat` was told on `turn`, or without `fog` the whole board.
    #[pyo3(signature = (seat, turn, *, fog=Arg(true)))]
    #[pyo3(text_signature = "($self, seat, turn, *, fog=True)")]
    fn observation(&self, py: Python<'_>, seat: Arg<Seat>, turn: Arg<u32>, fog: Arg<bool>) -> PyResult<Observation> {
        let seat = seat_in(self.0.start().teams(), *seat)?;
        detached(py, || {
            let mut playback = self.0.playback();
            while let Some((game, _)) = playback.next_turn() {
                if game.turn() == *turn {
                    return Ok(Observation::of(game, seat, *fog));
                }
            }
            Err(refuse(format_args!("the replay has no turn {}", *turn)))
        })?
    }

    /// Writes it in our format, gzipped if the name ends in `.gz`. A failure keeps the old file.
    ///
    /// Without `force` it replaces only one of our replays, and none that another run is writing.
    #[pyo3(signature = (path, *, force=Arg(false)))]
    #[pyo3(text_signature = "($self, path, *, force=False)")]
    fn save(&self, py: Python<'_>, path: Arg<PathBuf>, force: Arg<bool>) -> PyResult<()> {
        let saved = detached(py, || self.0.save_to(&mut Outputs::default().force(*force).claim(&path, Kind::REPLAY)?))?;
        saved.map_err(|mut error| {
            error.cause = error.cause.replace("--force", "force=True");
            PyOSError::new_err(error.to_string())
        })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (Self(replay, warnings), file) = (this.get(), NamedTempFile::new()?.into_temp_path());
        detached(this.py(), || replay.save(&file))?.map_err(|error| PyOSError::new_err(error.to_string()))?;
        (this.get_type().getattr("_restore")?, (fs::read(file)?, warnings)).into_pyobject(this.py())
    }

    #[staticmethod]
    #[pyo3(name = "_restore")]
    fn restore(py: Python<'_>, saved: &[u8], warnings: Vec<String>) -> PyResult<Self> {
        let file = NamedTempFile::new()?.into_temp_path();
        fs::write(&file, saved)?;
        Ok(Self(detached(py, || generals_replay::Replay::load(&file))?.map_err(refuse)?, warnings))
    }

    fn __repr__(&self) -> String {
        format!("<Replay of {} turns between {:?}>", self.turns(), self.players())
    }
}

/// The rows of `arrays` that have one of `actions`, with those beside them.
fn with_actions<'py>(
    arrays: &Bound<'py, PyDict>,
    actions: Vec<Action>,
    coding: Coding,
) -> PyResult<Bound<'py, PyDict>> {
    let (lived, count) = (arrays::first_rows(arrays, actions.len())?, actions.len());
    lived.set_item("action", coding.write(arrays.py(), actions, &[count])?)?;
    Ok(lived)
}
