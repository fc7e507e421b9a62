//! The mistakes of one seat in a recorded game.

use generals_map::Seat;
use generals_review::Reviewer;
use pyo3::prelude::*;

use crate::action::{ActionTuple, action_tuple};
use crate::arguments::{Arg, refuse, seat_in};
use crate::replay::Replay;
use crate::repr_as_debug;
use crate::work::detached;

const PLAYOUTS: u32 = 16;

/// One action, or a run of them, that cost a seat some of its chance of winning.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The turn on which it began.
    turn: u32,
    /// The turns that it went on for.
    turns: u32,
    /// What the seat did on that turn.
    played: ActionTuple,
    /// What `human` would have done, seeing only what the seat saw.
    better: ActionTuple,
    /// The name of the plan that `better` begins.
    plan: String,
    /// In points of win probability, of which a game has 100.
    cost: f32,
    /// Half the width of the cost's 95% interval.
    margin: f32,
    /// What it came to, such as `missed kill` or `idle run`.
    kind: String,
    /// One sentence about it.
    summary: String,
}

repr_as_debug!(Mistake);

/// What one seat got wrong in one game.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct Review {
    /// The costliest first.
    mistakes: Vec<Mistake>,
    /// What was costly only because of what the fog hid.
    bad_luck: Vec<Mistake>,
}

repr_as_debug!(Review);

/// The costliest mistakes of `seat`, each measured by so many pairs of `playouts`. It takes seconds.
#[pyfunction]
#[pyo3(signature = (replay, seat, *, playouts=Arg(PLAYOUTS), seed=Arg(0)))]
#[pyo3(text_signature = "(replay, seat, *, playouts=16, seed=0)")]
pub(crate) fn review(
    py: Python<'_>,
    replay: &Replay,
    seat: Arg<Seat>,
    playouts: Arg<u32>,
    seed: Arg<u64>,
) -> PyResult<Review> {
    let seat = seat_in(replay.0.start().teams(), *seat)?;
    let reviewer = Reviewer::default().playouts(*playouts).seed(*seed);
    let found = detached(py, || reviewer.review(&replay.0, seat))?.map_err(refuse)?;
    let [mistakes, bad_luck] = [found.mistakes, found.bad_luck].map(|all| all.into_iter().map(convert).collect());
    Ok(Review { mistakes, bad_luck })
}

fn convert(mistake: generals_review::Mistake) -> Mistake {
    let generals_review::Mistake { turn, turns, played, better, plan, cost, margin, kind, summary, .. } = mistake;
    let [played, better] = [played, better].map(action_tuple);
    Mistake { turn, turns, played, better, plan, cost, margin, kind: kind.to_string(), summary }
}
