use generals_env::Layout;
use generals_game::{Effort, Game, GameInfo, MAX_TURNS, Position, Release, Rules, Score, Variant};
use generals_map::{Board, Budget, Seat, Size, Terrain};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::action::{TileTuple, tile_tuple};
use crate::arguments::{Arg, Argument, refuse};
use crate::explanation::Explanation;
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

    pub(crate) fn of(game: &Game, seat: Seat) -> Self {
        Self::new(game.observe(seat), *game.rules())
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
        let position: Position = text.parse().map_err(refuse)?;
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
        Ok(arrays::write(py, layout, &[], |row| layout.write(&self.seen, &self.rules, row).map_err(refuse))?.0)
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
        Position::new(self.seen.board.clone(), self.rules, self.seen.scores.clone()).to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Observation of turn {} by seat {}, {}>", self.turn(), self.seat(), self.seen.board.size())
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
