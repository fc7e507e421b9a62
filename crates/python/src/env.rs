//! The games behind every environment.

use std::{mem, process};

use generals_env::{EnvError, FeatureSet, Layout, Restart, Rows, Setup, Transition, VecEnv};
use generals_game::{Position, Reason, Release, Variant};
use generals_map::Seat;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::action::Coding;
use crate::arguments::{Arg, Argument, refuse};
use crate::arrays::{self, Batch};
use crate::features::{self, Dtype};
use crate::line_up::line_up;
use crate::observation::Observation;
use crate::replay::Replay;
use crate::work::Shared;

/// The observations, the rewards, what has terminated, what was truncated, and the infos that every step has.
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
#[pyclass(frozen, module = "generals_rs._native")]
pub(crate) struct Games {
    /// With the process that has its threads.
    env: Shared<(VecEnv, u32)>,
    layout: Layout,
    features: Option<FeatureSet>,
    dtype: Dtype,
    /// The axes of the rewards: the games, and the caller's seats unless it asked for just one.
    #[pyo3(get)]
    axes: Vec<usize>,
    /// The last turn that a game can reach.
    #[pyo3(get)]
    max_turns: u32,
    has_teacher: bool,
    has_shaping: bool,
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (
        *, variant, league, games, seats, has_seat_axis, pool, starts, features, dtype, teacher, shaping, autoreset,
        max_turns, threads, record,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        variant: Arg<Variant>,
        league: Arg<Release>,
        games: Arg<usize>,
        seats: Option<Arg<Vec<usize>>>,
        has_seat_axis: bool,
        pool: Arg<Vec<(Vec<Option<String>>, f64)>>,
        starts: Arg<Vec<Position>>,
        features: Option<Arg<FeatureSet>>,
        dtype: Arg<Dtype>,
        teacher: Option<Arg<String>>,
        shaping: Option<Arg<f64>>,
        autoreset: Arg<bool>,
        max_turns: Option<Arg<u32>>,
        threads: Option<Arg<usize>>,
        record: Arg<bool>,
    ) -> PyResult<Self> {
        let seats = seats.map_or_else(|| (0..variant.seat_count()).collect(), |seats| seats.0);
        let pool = pool.iter().map(|(opponents, weight)| Ok((line_up(*variant, &seats, opponents)?, *weight)));
        let teacher = teacher.map(|name| generals_players::registry().player(&name)).transpose().map_err(refuse)?;
        let (features, max_turns) = (features.map(|it| it.0), max_turns.map(|it| it.0));
        let (has_teacher, has_shaping) = (teacher.is_some(), shaping.is_some());
        let setup = Setup::new(*variant)
            .release(*league)
            .games(*games)
            .pool(pool.collect::<PyResult<Vec<_>>>()?)
            .starts(starts.0)
            .features(features)
            .teacher(teacher)
            .shaping(shaping.map(|it| it.0))
            .autoreset(*autoreset)
            .max_turns(max_turns)
            .threads(threads.map(|it| it.0))
            .record(*record);
        let env = setup.build().map_err(refuse)?;
        Ok(Self {
            layout: env.layout(),
            env: Shared::new((env, process::id())),
            features,
            dtype: *dtype,
            axes: if has_seat_axis { vec![*games, seats.len()] } else { vec![*games] },
            max_turns: max_turns.unwrap_or(variant.rules(*league).max_turns),
            has_teacher,
            has_shaping,
        })
    }

    /// The height and width to which boards are padded.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.layout.size.height(), self.layout.size.width())
    }

    /// The number of seats in a game.
    #[getter]
    fn seat_count(&self) -> usize {
        self.layout.seat_count
    }

    /// Begins a new game wherever `mask` is true, or everywhere without one. `kept` has arrays to reuse.
    fn reset<'py>(
        &self,
        py: Python<'py>,
        seed: Option<Arg<Seeds>>,
        mask: Option<Arg<Vec<bool>>>,
        kept: Option<&Bound<'py, PyDict>>,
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
        self.advance(py, kept, |env, rows| env.reset_each(&restarts, rows).map_err(refuse))
    }

    /// Plays a turn of each game.
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the method alone is not general over lifetimes")]
    fn step<'py>(&self, actions: &Bound<'py, PyAny>, kept: Option<&Bound<'py, PyDict>>) -> PyResult<Stepped<'py>> {
        let (py, seats) = (actions.py(), self.seats_per_game());
        let actions = self.coding().read(actions, &self.axes, |row| format!("game {}", row / seats))?;
        self.advance(py, kept, |env, rows| {
            let mut signals = Ok(());
            let result = env.step_while(&actions, rows, || {
                signals = Python::attach(|py| py.check_signals());
                signals.is_ok()
            });
            signals.and(result.map_err(refuse))
        })
    }

    /// Has `policy` choose for the guests in the games of the pool's `line_up`, if there are any.
    fn ask_guests(&self, line_up: usize, policy: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = policy.py();
        let count = self.with(py, |env| Ok(env.guest_count(line_up)))?;
        if count == 0 {
            return Ok(());
        }
        let write = |env: &mut VecEnv, rows: Rows<'_>| env.write_guests(line_up, rows).map_err(refuse);
        let (arrays, ()) = self.write(&Batch::new(py, &[count]), write)?;
        let actions = self.coding().read(&policy.call1((arrays,))?, &[count], |_| format!("opponent {line_up}"))?;
        self.with(py, |env| env.move_guests(line_up, &actions).map_err(refuse))
    }

    /// The planes of the true board, for each row.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (batch, count) = (Batch::new(py, &self.axes), FeatureSet::TRUE_PLANES.len());
        let (planes, ()) = features::write_planes(&batch, count, self.layout.size, self.dtype, |planes| {
            self.with(py, |env| env.write_true_planes(planes).map_err(refuse))
        })?;
        Ok(planes)
    }

    /// Why the game at `index` has ended, its last turn, and each seat's score and place.
    fn ending(&self, py: Python<'_>, index: usize) -> PyResult<(String, u32, Vec<f64>, Vec<u32>)> {
        let outcome = self.with(py, |env| Ok(env.game(index).and_then(|game| game.outcome().cloned())))?;
        let it = outcome.ok_or_else(|| refuse(format_args!("game {index} has not ended")))?;
        Ok((it.reason.to_string(), it.turns, it.scores.values().to_vec(), it.placements.values().to_vec()))
    }

    /// What one of the caller's seats sees in the game at `index`.
    fn observation(
        &self,
        py: Python<'_>,
        index: Arg<usize>,
        seat: Option<Arg<Seat>>,
        fog: Arg<bool>,
    ) -> PyResult<Observation> {
        self.with(py, |env| {
            let game = env.game(*index).ok_or_else(|| self.no_game(*index))?;
            let seat = env.seats().find(|own| seat.as_deref().is_none_or(|wanted| own == wanted));
            Ok(Observation::of(game, seat.ok_or_else(|| refuse("that seat is not the caller's"))?, *fog))
        })
    }

    /// The game at `index` so far.
    fn replay(&self, py: Python<'_>, index: Arg<usize>) -> PyResult<Replay> {
        self.with(py, |env| {
            env.game(*index).ok_or_else(|| self.no_game(*index))?;
            let replay = env.replay(*index).ok_or_else(|| refuse("games are kept only with record=True"))?;
            Ok(Replay(replay.clone(), Vec::new()))
        })
    }

    /// Where the games stand.
    fn snapshot(&self, py: Python<'_>) -> PyResult<String> {
        self.env.with(py, |(env, _)| serde_json::to_string(&env.snapshot()))?.map_err(refuse)
    }

    /// Goes on from a `snapshot`.
    fn restore(&self, py: Python<'_>, snapshot: &str) -> PyResult<()> {
        self.with(py, |env| env.restore(&serde_json::from_str(snapshot).map_err(refuse)?).map_err(refuse))
    }
}

impl Games {
    fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut VecEnv) -> PyResult<T> + Send) -> PyResult<T> {
        self.env.with(py, |(env, owner)| {
            // A forked process has none of the threads. It would wait for them for ever, even to stop them.
            if *owner != process::id() {
                let copy = env.try_clone().map_err(refuse)?;
                mem::forget(mem::replace(env, copy));
                *owner = process::id();
            }
            work(env)
        })?
    }

    fn coding(&self) -> Coding {
        if self.features.is_some() { Coding::Flat(self.layout.size) } else { Coding::League(self.layout.size) }
    }

    fn seats_per_game(&self) -> usize {
        self.axes[1..].iter().product()
    }

    fn no_game(&self, index: usize) -> PyErr {
        match self.axes[0] {
            games if index >= games => refuse(format_args!("there is no game {index} among {games}")),
            _ => refuse(EnvError::NotReset),
        }
    }

    /// Observations in the environment's form, as `write` fills them.
    fn write<'py, T: Send>(
        &self,
        batch: &Batch<'_, 'py>,
        write: impl FnOnce(&mut VecEnv, Rows<'_>) -> PyResult<T> + Send,
    ) -> PyResult<(Bound<'py, PyDict>, T)> {
        let write = |rows: Rows<'_>| self.with(batch.py, |env| write(env, rows));
        match self.features {
            Some(set) => features::write(batch, set, self.layout.size, self.dtype, |rows| write(rows.into())),
            None => arrays::write(batch, self.layout, |rows| write(rows.into())),
        }
    }

    fn advance<'py>(
        &self,
        py: Python<'py>,
        kept: Option<&Bound<'py, PyDict>>,
        advance: impl FnOnce(&mut VecEnv, Rows<'_>) -> PyResult<Vec<Transition>> + Send,
    ) -> PyResult<Stepped<'py>> {
        let (arrays, transitions) = self.write(&Batch::new(py, &self.axes).reusing(kept), advance)?;
        let (rows, axes) = (transitions.iter(), &self.axes[..]);
        let games = rows.clone().step_by(self.seats_per_game());
        let rewards = PyArray1::from_iter(py, rows.clone().map(|it| it.reward)).reshape(axes)?;
        let is_capped = |it: &Transition| it.ending == Some(Reason::TurnLimit);
        let terminated = PyArray1::from_iter(py, games.clone().map(|it| it.ending.is_some() && !is_capped(it)));
        let truncated = PyArray1::from_iter(py, games.clone().map(is_capped));
        let info = PyDict::new(py);
        info.set_item("seed", PyArray1::from_iter(py, games.clone().map(|it| it.seed)))?;
        info.set_item("opponent", PyArray1::from_iter(py, games.map(|it| it.line_up as i64)))?;
        if self.has_teacher {
            info.set_item("teacher", self.coding().write(py, rows.clone().map(|it| it.teacher), axes)?)?;
        }
        if self.has_shaping {
            info.set_item("win_chance", PyArray1::from_iter(py, rows.map(|it| it.win_chance)).reshape(axes)?)?;
        }
        (arrays, rewards, terminated, truncated, info).into_pyobject(py)
    }
}
