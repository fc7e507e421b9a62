use std::process;

use generals_arena::Player;
use generals_env::{ArraysMut, Restart, Setup, Transition, VecEnv};
use generals_game::{Action, Reason, Release, Variant};
use generals_map::Seat;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Arg, Argument, refuse};
use crate::arrays;
use crate::observation::Observation;
use crate::replay::Replay;
use crate::work::detached;

/// The observations, the rewards, what has terminated, what was truncated, and the seeds.
type Stepped<'py> = Bound<'py, PyTuple>;

/// The seeds of a reset.
enum Seeds {
    /// Game `i` has this one plus `i`.
    From(u64),
    /// A game without one takes its next.
    Each(Vec<Option<u64>>),
}

impl Argument for Seeds {
    const EXPECTED: &str = "a seed from 0 to 2**64 - 1, or a list with a seed or None for each game";

    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.len().is_ok() { object.extract().map(Self::Each) } else { object.extract().map(Self::From) }
    }
}

/// The games behind every environment.
#[pyclass(module = "generals_rs._native")]
pub(crate) struct Games {
    env: VecEnv,
    /// The axes of the actions and rewards: the games, and the caller's seats unless it asked for just one.
    #[pyo3(get)]
    axes: Vec<usize>,
    /// A forked process has none of the threads, and would wait for them for ever.
    process: u32,
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (variant, league, *, games, seats, has_seat_axis, opponents, max_turns, threads, record))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        variant: Arg<Variant>,
        league: Arg<Release>,
        games: Arg<usize>,
        seats: Option<Arg<Vec<usize>>>,
        has_seat_axis: bool,
        opponents: Arg<Vec<String>>,
        max_turns: Option<Arg<u32>>,
        threads: Option<Arg<usize>>,
        record: Arg<bool>,
    ) -> PyResult<Self> {
        let seats = seats.map_or_else(|| (0..variant.seat_count()).collect(), |seats| seats.0);
        let setup = Setup::new(*variant).release(*league).games(*games).seats(line_up(*variant, &seats, &opponents)?);
        let setup = setup.max_turns(max_turns.as_deref().copied()).threads(threads.as_deref().copied());
        let axes = if has_seat_axis { vec![*games, seats.len()] } else { vec![*games] };
        Ok(Self { env: setup.record(*record).build().map_err(refuse)?, axes, process: process::id() })
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.env.layout().size.height(), self.env.layout().size.width())
    }

    #[getter]
    fn seat_count(&self) -> usize {
        self.env.layout().seat_count
    }

    /// Begins a new game wherever `mask` is true, or everywhere without one.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<Arg<Seeds>>,
        mask: Option<Arg<Vec<bool>>>,
    ) -> PyResult<Stepped<'py>> {
        let games = self.axes[0];
        let seeds = match seed.map(|seed| seed.0) {
            None => vec![None; games],
            Some(Seeds::From(first)) => (0..games).map(|index| Some(first.wrapping_add(index as u64))).collect(),
            Some(Seeds::Each(seeds)) => seeds,
        };
        let mask = mask.map_or_else(|| vec![true; games], |mask| mask.0);
        for (name, count) in [("the list of seeds", seeds.len()), ("reset_mask", mask.len())] {
            if count != games {
                return Err(refuse(format_args!("{name} has {count} entries for {games} games")));
            }
        }
        let restart = |(seed, is_reset): (Option<u64>, bool)| {
            if is_reset { seed.map_or(Restart::Next, Restart::Seed) } else { Restart::Keep }
        };
        let restarts: Vec<Restart> = seeds.into_iter().zip(mask).map(restart).collect();
        self.advance(py, |env, rows| env.reset_each(&restarts, rows).map_err(refuse))
    }

    #[expect(clippy::redundant_closure_for_method_calls, reason = "the method alone is not general over lifetimes")]
    fn step<'py>(&mut self, py: Python<'py>, actions: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        let actions = self.read_actions(actions)?;
        self.advance(py, |env, rows| {
            let mut signals = Ok(());
            let result = env.step_while(&actions, rows, || {
                signals = Python::attach(|py| py.check_signals());
                signals.is_ok()
            });
            signals.and(result.map_err(refuse))
        })
    }

    fn observation(&self, index: Arg<usize>, seat: Option<Arg<Seat>>) -> PyResult<Observation> {
        let game = self.env.game(*index).ok_or_else(|| self.no_game(*index))?;
        let seat = self.env.seats().find(|own| seat.as_deref().is_none_or(|wanted| own == wanted));
        Ok(Observation::of(game, seat.ok_or_else(|| refuse("that seat is not the caller's"))?))
    }

    fn replay(&self, index: Arg<usize>) -> PyResult<Replay> {
        self.env.game(*index).ok_or_else(|| self.no_game(*index))?;
        self.env.replay(*index).cloned().map(Replay).ok_or_else(|| refuse("games are kept only with record=True"))
    }
}

impl Games {
    fn no_game(&self, index: usize) -> PyErr {
        match self.axes[0] {
            games if index >= games => refuse(format_args!("there is no game {index} among {games}")),
            _ => refuse(generals_env::EnvError::NotReset),
        }
    }

    fn read_actions(&self, actions: &Bound<'_, PyAny>) -> PyResult<Vec<Action>> {
        let (actions, expected) = (arrays::integers(actions, "actions")?, [&self.axes[..], &[5]].concat());
        let Some(numbers) = actions.as_slice().filter(|_| actions.shape() == expected) else {
            return Err(refuse(format_args!("the actions have the shape {:?}, not {expected:?}", actions.shape())));
        };
        let (size, seats) = (self.env.layout().size, self.env.seats().count());
        let decode = |(row, &action): (usize, &[i64; 5])| {
            Action::decode(action, size).map_err(|error| refuse(format_args!("game {}: {error}", row / seats)))
        };
        numbers.as_chunks().0.iter().enumerate().map(decode).collect()
    }

    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        advance: impl FnOnce(&mut VecEnv, ArraysMut<'_>) -> PyResult<Vec<Transition>> + Send,
    ) -> PyResult<Stepped<'py>> {
        if self.process != process::id() {
            return Err(PyRuntimeError::new_err("an environment does not survive a fork: make one in each process"));
        }
        let Self { env, axes, .. } = self;
        let (arrays, transitions) = arrays::write(py, env.layout(), axes, |rows| detached(py, || advance(env, rows))?)?;
        let rewards = PyArray1::from_iter(py, transitions.iter().map(|it| it.reward)).reshape(&axes[..])?;
        let games = || transitions.iter().step_by(env.seats().count());
        let is_capped = |it: &Transition| it.ending == Some(Reason::TurnLimit);
        let terminated = PyArray1::from_iter(py, games().map(|it| it.ending.is_some() && !is_capped(it)));
        let truncated = PyArray1::from_iter(py, games().map(is_capped));
        let info = PyDict::new(py);
        info.set_item("seed", PyArray1::from_iter(py, games().map(|it| it.seed)))?;
        info.set_item("_seed", PyArray1::from_iter(py, games().map(|_| true)))?;
        (arrays, rewards, terminated, truncated, info).into_pyobject(py)
    }
}

/// The caller in `seats`, and `opponents` in the others. The last of them takes any seats left.
fn line_up(variant: Variant, seats: &[usize], opponents: &[String]) -> PyResult<Vec<Option<Player>>> {
    let count = variant.seat_count();
    if !seats.is_sorted_by(|one, next| one < next) || seats.last().is_some_and(|&last| last >= count) {
        return Err(refuse(format_args!("the seats must be rising numbers below {count}, not {seats:?}")));
    }
    let vacant = count - seats.len();
    if opponents.len() > vacant.max(1) || opponents.is_empty() && vacant > 0 {
        return Err(refuse(format_args!("there are {} opponents for {vacant} other seats", opponents.len())));
    }
    let registry = generals_players::registry();
    let players = opponents.iter().map(|name| registry.player(name).map_err(refuse)).collect::<PyResult<Vec<_>>>()?;
    let mut players = players.iter().chain(players.last().into_iter().cycle());
    Ok((0..count).map(|seat| if seats.contains(&seat) { None } else { players.next().cloned() }).collect())
}
