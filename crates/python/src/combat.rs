//! Threats and defences.

use generals_combat::{Combat, ThreatKind};
use generals_game::Effort;
use pyo3::prelude::*;

use crate::action::{ActionTuple, TileTuple, action_tuple, move_tuples, tile_tuple};
use crate::arguments::Arg;
use crate::observation::Seen;
use crate::repr_as_debug;

const HORIZON: u32 = 12;

/// The fastest walk by which an enemy stack gets what it is after, if nothing else moves.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct Threat {
    /// `kill` takes the general, `vision` a sight of it, and `castle` a castle.
    kind: &'static str,
    /// The seat that makes it.
    seat: usize,
    /// The tiles that the attack crosses.
    path: Vec<TileTuple>,
    /// The turn that its last move produces.
    arrival: u32,
    /// The army that the defence lacks.
    short_by: i64,
}

repr_as_debug!(Threat);

/// Every threat within `horizon` turns, the most urgent first.
#[pyfunction]
#[pyo3(signature = (observation, *, horizon=Arg(HORIZON)))]
#[pyo3(text_signature = "(observation, *, horizon=12)")]
pub(crate) fn threats(py: Python<'_>, observation: Seen, horizon: Arg<u32>) -> PyResult<Vec<Threat>> {
    let observation = observation.get();
    let found = observation.search(py, Effort::LEAGUE, |board, budget| {
        Combat::new(board, &observation.rules).horizon(*horizon).threats(budget)
    })?;
    let convert = |threat: generals_combat::Threat| Threat {
        kind: match threat.kind {
            ThreatKind::Kill => "kill",
            ThreatKind::Vision => "vision",
            ThreatKind::Castle => "castle",
            _ => "other",
        },
        seat: threat.seat.index(),
        path: threat.path.tiles().iter().copied().map(tile_tuple).collect(),
        arrival: threat.arrival,
        short_by: threat.short_by,
    };
    Ok(found.into_iter().map(convert).collect())
}

/// The answer to all threats to the general.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct Defence {
    /// What to do now, to start at once.
    action: ActionTuple,
    /// The moves, in the order of play.
    moves: Vec<ActionTuple>,
    /// Whether it stops every threat. If not, it is the best try.
    holds: bool,
    /// The turns that it can wait.
    slack: u32,
}

repr_as_debug!(Defence);

/// The fewest moves found that save the general, or None if nothing threatens it within `horizon` turns.
#[pyfunction]
#[pyo3(signature = (observation, *, horizon=Arg(HORIZON), effort=Arg(Effort::FAST)))]
#[pyo3(text_signature = "(observation, *, horizon=12, effort='fast')")]
pub(crate) fn defence(
    py: Python<'_>,
    observation: Seen,
    horizon: Arg<u32>,
    effort: Arg<Effort>,
) -> PyResult<Option<Defence>> {
    let observation = observation.get();
    observation.search(py, *effort, |board, budget| {
        let found = Combat::new(board, &observation.rules).horizon(*horizon).defence(budget)?;
        let (action, moves) = (action_tuple(found.action()), move_tuples(found.moves()));
        Some(Defence { action, moves, holds: found.holds(), slack: found.slack() })
    })
}
