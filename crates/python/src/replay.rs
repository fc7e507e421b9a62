use std::ffi::CString;
use std::path::{Path, PathBuf};

use generals_env::{Layout, demonstration};
use generals_files::{FileError, Kind, Outputs};
use generals_game::{Action, Release};
use generals_map::{Seat, Size};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyOSError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use crate::arguments::{Arg, refuse, seat_in};
use crate::arrays;
use crate::observation::Observation;
use crate::work::detached;

/// A recorded game.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Replay(pub(crate) generals_replay::Replay);

/// Reads a replay of ours, of the league or of generals.io, known by its content.
///
/// It plays the game through, and warns if that may not be the game that was played. The league's JSON names no
/// release, so it is read under `league`, or else under the release with which it agrees.
#[pyfunction]
#[pyo3(signature = (path, league=None))]
pub(crate) fn load_replay(py: Python<'_>, path: Arg<PathBuf>, league: Option<Arg<Release>>) -> PyResult<Replay> {
    let (replay, warnings) = detached(py, || load(&path, league.as_deref().copied()))?.map_err(refuse)?;
    for warning in warnings {
        let message = CString::new(FileError::new(&path, warning).to_string()).map_err(refuse)?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    Ok(Replay(replay))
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
    fn warnings(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        detached(py, || self.0.warnings())
    }

    /// The arrays of an environment for each turn that `seat` began alive, padded to `shape`, with its `action`.
    #[pyo3(signature = (seat, shape=None))]
    fn arrays<'py>(&self, py: Python<'py>, seat: Arg<Seat>, shape: Option<Arg<Size>>) -> PyResult<Bound<'py, PyDict>> {
        let start = self.0.start();
        let seat = seat_in(start.teams(), *seat)?;
        let layout = Layout::new(shape.map_or(start.size(), |shape| *shape), start.teams().seat_count());
        let (arrays, actions) = arrays::write(py, layout, &[self.turns()], |rows| {
            detached(py, || demonstration(&self.0, seat, layout, rows))?.map_err(refuse)
        })?;
        let lived = PyDict::new(py);
        for (name, array) in arrays {
            lived.set_item(name, array.get_item(PySlice::new(py, 0, actions.len() as isize, 1))?)?;
        }
        let actions: Vec<[i64; 5]> = actions.into_iter().map(Action::encode).collect();
        lived.set_item("action", Array2::from(actions).into_pyarray(py))?;
        Ok(lived)
    }

    /// What `seat` was told on `turn`.
    fn observation(&self, py: Python<'_>, seat: Arg<Seat>, turn: Arg<u32>) -> PyResult<Observation> {
        let seat = seat_in(self.0.start().teams(), *seat)?;
        detached(py, || {
            let mut playback = self.0.playback();
            while let Some((game, _)) = playback.next_turn() {
                if game.turn() == *turn {
                    return Ok(Observation::of(game, seat));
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

    fn __repr__(&self) -> String {
        format!("<Replay of {} turns between {:?}>", self.turns(), self.players())
    }
}
