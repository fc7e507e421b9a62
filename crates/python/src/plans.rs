//! Gathering and expanding.

use generals_expand::RoundPlanner;
use generals_game::Effort;
use generals_map::{MapMatrix, Tile};
use pyo3::prelude::*;

use crate::action::{ActionTuple, action_tuple, move_tuples};
use crate::arguments::{Arg, refuse};
use crate::observation::Seen;
use crate::repr_as_debug;

/// The moves that bring the most army to a tile.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct Gather {
    /// The moves, in the order of play.
    moves: Vec<ActionTuple>,
    /// The army that arrives.
    army: i64,
    /// The most army that arrives in each number of turns, from 0.
    army_by_turns: Vec<i64>,
}

repr_as_debug!(Gather);

/// Finds at most `turns` moves that bring the most army to `root`.
#[pyfunction]
#[pyo3(signature = (observation, root, turns, *, own_tiles_only=Arg(false), effort=Arg(Effort::FAST)))]
#[pyo3(text_signature = "(observation, root, turns, *, own_tiles_only=False, effort='fast')")]
pub(crate) fn gather(
    py: Python<'_>,
    observation: Seen,
    root: Arg<Tile>,
    turns: Arg<u32>,
    own_tiles_only: Arg<bool>,
    effort: Arg<Effort>,
) -> PyResult<Gather> {
    let plan = observation.get().search(py, *effort, |board, budget| {
        let problem = generals_gather::Gather::to(board, *root).turns(*turns);
        if *own_tiles_only { problem.own_tiles_only() } else { problem }.solve_within(budget)
    })?;
    let plan = plan.map_err(refuse)?;
    let army_by_turns = (0..=plan.turns()).map(|turns| plan.army_in(turns)).collect();
    Ok(Gather { moves: move_tuples(plan.moves()), army: plan.army(), army_by_turns })
}

/// The moves that hold the most land at the land bonus.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct Opening {
    /// What to do now, which may be to wait.
    action: ActionTuple,
    /// Each move, after the turn on which to play it.
    moves: Vec<(u32, ActionTuple)>,
    /// The tiles held at the first land bonus.
    land: u32,
    /// Whether no plan can hold more.
    is_optimal: bool,
}

repr_as_debug!(Opening);

/// Searches for the most land at turn 50.
#[pyfunction]
#[pyo3(signature = (observation, *, effort=Arg(Effort::LEAGUE), seed=Arg(0)))]
#[pyo3(text_signature = "(observation, *, effort='league', seed=0)")]
pub(crate) fn plan_opening(
    py: Python<'_>,
    observation: Seen,
    effort: Arg<Effort>,
    seed: Arg<u64>,
) -> PyResult<Opening> {
    observation.get().search(py, *effort, |board, budget| {
        let mut opening = generals_expand::Opening::seeded(*seed);
        let action = action_tuple(opening.next_move(board, budget));
        let moves = opening.moves().iter().map(|&(turn, mv)| (turn, action_tuple(mv))).collect();
        Opening { action, moves, land: opening.land(), is_optimal: opening.is_optimal() }
    })
}

/// The moves that gain the most before the next land bonus, if the opponents stand still.
#[pyclass(frozen, get_all, module = "generals_rs")]
#[derive(Debug)]
pub(crate) struct RoundPlan {
    /// What to do now, which may be to wait.
    action: ActionTuple,
    /// The moves, in the order of play.
    moves: Vec<ActionTuple>,
    /// The worth of the tiles that they capture.
    value: f32,
}

repr_as_debug!(RoundPlan);

/// Plans the round, or its next `turns`.
///
/// `values` prices each tile: by default a neutral one is 1 and an enemy's 2.
#[pyfunction]
#[pyo3(signature = (observation, *, turns=None, values=None, effort=Arg(Effort::FAST)))]
#[pyo3(text_signature = "(observation, *, turns=None, values=None, effort='fast')")]
pub(crate) fn plan_round(
    py: Python<'_>,
    observation: Seen,
    turns: Option<Arg<u32>>,
    values: Option<Arg<MapMatrix<f32>>>,
    effort: Arg<Effort>,
) -> PyResult<RoundPlan> {
    let plan = observation.get().search(py, *effort, |board, budget| {
        let planner = turns.as_deref().copied().into_iter().fold(RoundPlanner::new(board), RoundPlanner::turns);
        values.as_deref().into_iter().fold(planner, RoundPlanner::values).solve(budget)
    })?;
    let plan = plan.map_err(refuse)?;
    let moves = move_tuples(plan.options().iter().flat_map(generals_expand::PlanOption::moves));
    Ok(RoundPlan { action: action_tuple(plan.first_move()), moves, value: plan.value() })
}
