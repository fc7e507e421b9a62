//! A Python agent behind the league's clients.
//!
//! The client runs on a thread of its own, and sends each call to the thread that called `run`. So the agent stays on
//! Python's main thread, where Ctrl-C reaches it, and no other thread ever needs the interpreter.

use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;
use std::{io, thread};

use generals_game::{Action, Agent, GameInfo, Release, Rules, Turn};
use generals_softmax::stdio::{self, PlayError};
use generals_softmax::{Client, ClientError};
use pyo3::exceptions::{PyConnectionError, PyException, PyRuntimeError};
use pyo3::prelude::*;

use crate::arguments::{Arg, refuse};
use crate::explanation::Explanation;
use crate::observation::Observation;

/// How often a waiting agent looks for Ctrl-C.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

type Answer = (Action, Option<generals_game::Explanation>);

enum Call {
    Observe(Observation),
    Act {
        observation: Observation,
        explains: bool,
        answer: SyncSender<Answer>,
    },
    /// The game is over, with the league's score for each seat if it was told.
    End(PyResult<Option<Vec<f64>>>),
}

/// Stands in for the Python agent. Once that is gone, it passes.
struct Proxy {
    calls: SyncSender<Call>,
    rules: Rules,
}

impl Agent for Proxy {
    fn start(&mut self, game: &GameInfo) {
        self.rules = game.rules;
    }

    fn observe(&mut self, observation: &generals_game::Observation) {
        _ = self.calls.send(Call::Observe(Observation::new(observation.clone(), self.rules)));
    }

    fn act(&mut self, turn: &mut Turn<'_>) -> Action {
        let mut observation = Observation::new(turn.observation().clone(), self.rules);
        (observation.budget, observation.is_behind) = (turn.budget().clone(), turn.is_behind());
        let (answer, answered) = sync_channel(1);
        _ = self.calls.send(Call::Act { observation, explains: turn.explanation().is_some(), answer });
        let (action, said) = answered.recv().unwrap_or_default();
        if let (Some(wanted), Some(said)) = (turn.explanation(), said) {
            *wanted = said;
        }
        action
    }
}

/// Plays one game over a WebSocket.
#[pyfunction]
pub(crate) fn play_web_socket(
    observe: Option<&Bound<'_, PyAny>>,
    act: &Bound<'_, PyAny>,
    url: Option<Arg<String>>,
) -> PyResult<Option<Vec<f64>>> {
    let client = url.map_or_else(Client::from_env, |url| Client::new(&url)).map_err(refuse)?;
    serve(observe, act, move |proxy| {
        let ending = client.play(proxy).map_err(|error: ClientError| PyConnectionError::new_err(error.to_string()))?;
        Ok(ending.result.map(|result| result.scores))
    })
}

/// Plays one game over standard input and output.
#[pyfunction]
pub(crate) fn play_stdio(
    observe: Option<&Bound<'_, PyAny>>,
    act: &Bound<'_, PyAny>,
    league: Arg<Release>,
    building: Arg<bool>,
) -> PyResult<Option<Vec<f64>>> {
    serve(observe, act, move |proxy| match stdio::play(proxy, *league, *building, io::stdin().lock(), io::stdout()) {
        Ok(()) => Ok(None),
        // The referee has seen enough.
        Err(PlayError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(None),
        Err(PlayError::Io(error)) => Err(error.into()),
        Err(error) => Err(refuse(error)),
    })
}

/// Answers the calls of the agent that `play` is given, until it returns.
fn serve(
    observe: Option<&Bound<'_, PyAny>>,
    act: &Bound<'_, PyAny>,
    play: impl FnOnce(Proxy) -> PyResult<Option<Vec<f64>>> + Send + 'static,
) -> PyResult<Option<Vec<f64>>> {
    // The client reports late answers and lost connections through this. A second game finds it in place.
    _ = tracing_subscriber::fmt().with_writer(io::stderr).log_internal_errors(false).try_init();
    let (py, (calls, mut received)) = (act.py(), sync_channel(0));
    let proxy = Proxy { calls: calls.clone(), rules: Rules::default() };
    thread::Builder::new().name("league".to_owned()).spawn(move || calls.send(Call::End(play(proxy))).ok())?;
    loop {
        py.check_signals()?;
        let received = &mut received;
        match py.detach(move || received.recv_timeout(SIGNAL_PERIOD)) {
            Ok(Call::Observe(observation)) => {
                let turn = observation.seen.turn();
                forgive(py, turn, observe.map(|observe| observe.call1((observation,))).transpose())?;
            }
            Ok(Call::Act { observation, explains, answer }) => {
                let turn = observation.seen.turn();
                _ = answer.send(forgive(py, turn, ask(act, observation, explains))?);
            }
            Ok(Call::End(result)) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the client has stopped")),
        }
    }
}

fn ask(act: &Bound<'_, PyAny>, observation: Observation, explains: bool) -> PyResult<Answer> {
    let (py, size) = (act.py(), observation.seen.board.size());
    let blank = || Py::new(py, Explanation::new(generals_game::Explanation::default(), size));
    let observation = Bound::new(py, Observation { explanation: explains.then(blank).transpose()?, ..observation })?;
    let action = act.call1((&observation,))?.extract::<Arg<Action>>()?;
    let said = observation.get().explanation.as_ref().map(|it| it.try_borrow(py)).transpose()?;
    Ok((*action, said.map(|it| it.said.clone())))
}

/// An exception in the agent costs a turn, and not the game, and is reported. Ctrl-C and `sys.exit` end it.
fn forgive<T: Default>(py: Python<'_>, turn: u32, result: PyResult<T>) -> PyResult<T> {
    result.or_else(|error| {
        if !error.is_instance_of::<PyException>(py) {
            return Err(error);
        }
        error.display(py);
        generals_softmax::report_error(turn, &error);
        Ok(T::default())
    })
}
