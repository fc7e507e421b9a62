use std::path::PathBuf;

use generals_arena::Maps;
use generals_env::Layout;
use generals_game::{Effort, Game, GameInfo, MAX_TURNS, Position, Release, Rules, Score, Variant};
use generals_map::{Board, Budget, Seat, Size, Terrain};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::action::{TileTuple, tile_tuple};
use crate::arguments::{Arg, Argument, refuse};
use crate::arrays::Batch;
use crate::explanation::Explanation;
use crate::history::History;
use crate::work::detached;
use crate::{arrays, row_rules};

/// All that one seat is told about one turn, under the game's rules. It prints as a text position.
#[pyclass(frozen, module = "generals_rs")]
pub(crate) struct Observation {
    pub(crate) seen: generals_game::Observation,
    pub(crate) rules: Rules,
    /// In the league it stops in time for the deadline.
    pub(crate) budget: Budget,
    /// Whether the agent has fallen behind the game, and should answer as fast as it can.
    #[pyo3(get)]
    pub(crate) is_behind: bool,
    /// Where to explain the choice, if the host wants to know.
    #[pyo3(get)]
    pub(crate) explanation: Option<Py<Explanation>>,
}

impl Observation {
    pub(crate) fn new(seen: generals_game::Observation, rules: Rules) -> Self {
        Self { seen, rules, budget: Budget::unlimited(), is_behind: false, explanation: None }
    }

    fn within_limits(seen: generals_game::Observation, rules: Rules) -> PyResult<Self> {
        match seen.turn() {
            0..=MAX_TURNS => Ok(Self::new(seen, rules)),
            turn => Err(refuse(format_args!("turn {turn} is past the limit of {MAX_TURNS}"))),
        }
    }

    pub(crate) fn of(game: &Game, seat: Seat, has_fog: bool) -> Self {
        let mut seen = game.observe(seat);
        if !has_fog {
            seen.board.clone_from(game.board());
            seen.board.set_viewer(seat);
        }
        Self::new(seen, *game.rules())
    }

    fn of_position(position: Position) -> PyResult<Self> {
        let rules = *position.game().rules();
        let mut seen = generals_game::Observation::new(position.board);
        seen.scores = position.scores;
        // A text has no scoreboard. A seat that it does not show may be in the fog, with a general at the least.
        if has_fog(&seen.board) {
            let others = seen.scores.entries_mut().filter(|&(seat, _)| seat != seen.board.viewer());
            others.filter(|(_, score)| score.land == 0).for_each(|(_, score)| *score = Score::new(1, 1));
        }
        Self::within_limits(seen, rules)
    }

    pub(crate) fn position(&self) -> Position {
        Position::new(self.seen.board.clone(), self.rules, self.seen.scores.clone())
    }

    /// The same turn and clock, with `board` for what is seen.
    pub(crate) fn showing(&self, board: &Board) -> Self {
        let mut seen = self.seen.clone();
        seen.board.clone_from(board);
        Self { budget: self.budget.clone(), is_behind: self.is_behind, ..Self::new(seen, self.rules) }
    }

    pub(crate) fn info(&self) -> GameInfo {
        GameInfo::new(self.rules, &self.seen.board)
    }

    /// Runs `search` on the board, within `effort` and the turn's deadline.
    pub(crate) fn search<T: Send>(
        &self,
        py: Python<'_>,
        effort: Effort,
        search: impl FnOnce(&Board, &mut Budget) -> T + Send,
    ) -> PyResult<T> {
        detached(py, || self.budget.clone().lend(effort.units(), |budget| search(&self.seen.board, budget)))
    }
}

#[pymethods]
impl Observation {
    /// Reads a text position, as `generals show` prints it. Its headers or its seats tell the rules.
    #[staticmethod]
    fn parse(text: Arg<String>) -> PyResult<Self> {
        Self::of_position(text.parse().map_err(refuse)?)
    }

    /// Reads one observation of an environment or a replay, under the rules that it holds.
    ///
    /// `variant` and `league` name the rules of arrays that have none. The defaults are `competition` and `0.7`.
    #[staticmethod]
    #[pyo3(signature = (arrays, variant=None, league=None))]
    fn from_arrays(
        arrays: &Bound<'_, PyAny>,
        variant: Option<Arg<Variant>>,
        league: Option<Arg<Release>>,
    ) -> PyResult<Self> {
        let (rules, teams) = row_rules::of(arrays, variant.as_deref().copied(), league.as_deref().copied())?;
        Self::within_limits(arrays::read(arrays, teams)?, rules)
    }

    /// The arrays that an environment gives, padded to `shape` if there is one.
    #[pyo3(signature = (shape=None))]
    fn arrays<'py>(&self, py: Python<'py>, shape: Option<Arg<Size>>) -> PyResult<Bound<'py, PyDict>> {
        let board = &self.seen.board;
        let layout = Layout::new(shape.map_or(board.size(), |shape| *shape), board.teams().seat_count());
        Ok(arrays::write(&Batch::new(py, &[]), layout, |row| {
            layout.write(&self.seen, &self.rules, row).map_err(refuse)
        })?
        .0)
    }

    /// The number of steps played.
    #[getter]
    fn turn(&self) -> u32 {
        self.seen.turn()
    }

    /// The seat that observes, from 0.
    #[getter]
    fn seat(&self) -> usize {
        self.seen.seat().index()
    }

    /// The board's height and width.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.seen.board.size().height(), self.seen.board.size().width())
    }

    /// The seats of the opponents that are still in the game.
    #[getter]
    fn opponents(&self) -> Vec<usize> {
        self.seen.opponents().map(|(seat, _)| seat.index()).collect()
    }

    /// Whether it is time to answer. It is never so outside the league.
    #[getter]
    fn is_out_of_time(&self) -> bool {
        !self.budget.clone().spend(0)
    }

    /// Where the general of `seat` stands, if the board shows it. The default is the observer's own.
    #[pyo3(signature = (seat=None))]
    fn general(&self, seat: Option<Arg<Seat>>) -> Option<TileTuple> {
        self.seen.board.general(seat.map_or(self.seen.seat(), |seat| *seat)).map(tile_tuple)
    }

    fn __str__(&self) -> String {
        self.position().to_string()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("_restore")?, (History::of(this.get()).to_json()?,)))
    }

    #[staticmethod]
    #[pyo3(name = "_restore")]
    fn restore(saved: &str) -> PyResult<Self> {
        History::from_json(saved, |_| Ok(())).map(|history| history.last)
    }

    fn __repr__(&self) -> String {
        format!("<Observation of turn {} by seat {}, {}>", self.turn(), self.seat(), self.seen.board.size())
    }
}

/// The boards of a file of the league's maps, or of a text position, for an environment's `starts`.
#[pyfunction]
pub(crate) fn load_maps(py: Python<'_>, path: Arg<PathBuf>) -> PyResult<Vec<Observation>> {
    let maps = detached(py, || Maps::load(&path))?.map_err(refuse)?;
    let of_board = |board: &Board| {
        let rules = Rules::league(Release::default(), board.teams().seat_count(), false);
        Observation::new(generals_game::Observation::new(board.clone()), rules)
    };
    match maps.position() {
        Some(position) => Ok(vec![Observation::of_position(position.clone())?]),
        None => Ok(maps.boards().iter().map(of_board).collect()),
    }
}

impl Argument for Vec<Position> {
    const EXPECTED: &str = "a list of Observations without fog, as load_maps and Observation.parse make them";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object.try_iter()?.map(|start| Ok(start?.cast::<Observation>()?.get().position())).collect()
    }
}

impl Argument for Py<Observation> {
    const EXPECTED: &str = "an Observation, which Observation.parse and Observation.from_arrays make";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(object.cast::<Observation>()?.clone().unbind())
    }
}

pub(crate) type Seen = Arg<Py<Observation>>;

pub(crate) fn has_fog(board: &Board) -> bool {
    board.cells().as_slice().iter().any(|cell| cell.terrain() == Terrain::Fog)
}
