//! What hides in the dark, and who is winning.

use generals_eval::{Evaluator, Position};
use generals_fog::{Belief, Opponent};
use generals_map::Seat;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::action::{TileTuple, tile_tuple};
use crate::arguments::{Arg, refuse};
use crate::history::History;
use crate::observation::{Observation, Seen, has_fog};
use crate::work::{Shared, detached};

/// Turns one seat's observations into a belief about every opponent. An earlier turn begins a new game.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Tracker(Shared<Option<Tracked>>);

struct Tracked {
    tracker: generals_fog::Tracker,
    history: History,
}

impl Tracker {
    fn take_in(&self, py: Python<'_>, now: &Observation) -> PyResult<()> {
        self.0.with(py, |game| match game {
            Some(game) if game.history.is_continued_by(now) => {
                game.tracker.observe(&now.seen);
                game.history.push(now);
            }
            _ => {
                let mut tracker = generals_fog::Tracker::new(&now.info());
                tracker.observe(&now.seen);
                *game = Some(Tracked { tracker, history: History::of(now) });
            }
        })
    }

    fn ask<T: Send>(&self, py: Python<'_>, ask: impl FnOnce(&Belief, &Observation) -> T + Send) -> PyResult<T> {
        let answer =
            self.0.with(py, |game| game.as_ref().map(|game| ask(game.tracker.belief(), &game.history.last)))?;
        answer.ok_or_else(|| refuse("the tracker has observed nothing yet"))
    }

    fn about<T: Send>(&self, py: Python<'_>, seat: Seat, ask: impl FnOnce(Opponent<'_>) -> T + Send) -> PyResult<T> {
        let answer = self.ask(py, |belief, _| belief.opponent(seat).map(ask))?;
        answer.ok_or_else(|| refuse(format_args!("seat {} is no opponent with land", seat.index())))
    }
}

#[pymethods]
impl Tracker {
    #[new]
    fn new() -> Self {
        Self(Shared::new(None))
    }

    /// Takes in the next observation. Turns may be skipped or repeated.
    fn observe(&self, py: Python<'_>, observation: Seen) -> PyResult<()> {
        self.take_in(py, observation.get())
    }

    /// The chance that the general of `seat` is on each tile.
    fn heat<'py>(&self, py: Python<'py>, seat: Arg<Seat>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        Ok(self.about(py, *seat, |it| it.posterior().probabilities().view().to_owned())?.into_pyarray(py))
    }

    /// The general of `seat` if it was seen, and otherwise the tile with the least expected walk to it.
    fn guess(&self, py: Python<'_>, seat: Arg<Seat>) -> PyResult<Option<TileTuple>> {
        self.about(py, *seat, |it| it.guess().map(tile_tuple))
    }

    /// The chance that each tile belongs to `seat`.
    fn land_chances<'py>(&self, py: Python<'py>, seat: Arg<Seat>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        Ok(self.about(py, *seat, |it| it.land_chances().view().to_owned())?.into_pyarray(py))
    }

    /// The last known state of every tile, with growth applied.
    fn remembered(&self, py: Python<'_>) -> PyResult<Observation> {
        self.ask(py, |belief, last| last.showing(belief.board()))
    }

    /// A whole board that matches the scoreboard, with hidden land, army and generals on their likeliest tiles.
    fn likely(&self, py: Python<'_>) -> PyResult<Observation> {
        self.ask(py, |belief, last| last.showing(belief.likely_board()))
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.0.with(py, |game| game.as_ref().map(|game| game.history.to_json()).transpose())?
    }

    fn __setstate__(&self, py: Python<'_>, saved: &str) -> PyResult<()> {
        History::from_json(saved, |now| self.take_in(py, now)).map(drop)
    }
}

/// Each seat's chance of winning. Fog is filled in from this one observation: `Tracker.likely()` knows more.
#[pyfunction]
pub(crate) fn win_chance(py: Python<'_>, observation: Seen) -> PyResult<Bound<'_, PyArray1<f64>>> {
    let observation = observation.get();
    let chances = detached(py, || {
        let mut tracker = generals_fog::Tracker::new(&observation.info());
        let board = if has_fog(&observation.seen.board) {
            tracker.observe(&observation.seen);
            tracker.belief().likely_board()
        } else {
            &observation.seen.board
        };
        let evaluation = Evaluator::default()
            .evaluate(&Position::new(board, &observation.rules).with_scores(&observation.seen.scores));
        board.teams().seats().map(|seat| evaluation.win(seat).into()).collect()
    })?;
    Ok(PyArray1::from_vec(py, chances))
}
