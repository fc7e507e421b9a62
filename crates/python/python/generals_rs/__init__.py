"""The game Generals: the league's exact rules as an environment, the algorithms of a strong bot, and a client."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._league import Agent, run
from ._native import (
    Defence,
    Explanation,
    Gather,
    Human,
    Mistake,
    Observation,
    Opening,
    Replay,
    Review,
    RoundPlan,
    Threat,
    Tracker,
    defence,
    gather,
    load_replay,
    plan_opening,
    plan_round,
    review,
    threats,
    win_chance,
)
from ._optional import require_gymnasium
from ._types import PASS, Action, Arrays, Tile
from ._vector import VecEnv

if TYPE_CHECKING:
    from ._gymnasium import GymEnv
    from ._pettingzoo import ZooEnv

__all__ = [
    "PASS",
    "Action",
    "Agent",
    "Arrays",
    "Defence",
    "Explanation",
    "Gather",
    "Human",
    "Mistake",
    "Observation",
    "Opening",
    "Replay",
    "Review",
    "RoundPlan",
    "Threat",
    "Tile",
    "Tracker",
    "VecEnv",
    "defence",
    "gather",
    "gym_env",
    "load_replay",
    "parallel_env",
    "plan_opening",
    "plan_round",
    "review",
    "run",
    "threats",
    "win_chance",
]


def gym_env(variant: str = "competition", *, opponent: str | list[str] = "human", **options: Any) -> GymEnv:
    """One game as a `gymnasium.Env`. The options are `seat`, `league`, `max_turns` and `record`."""
    require_gymnasium()
    from ._gymnasium import GymEnv

    return GymEnv(variant, opponent, **options)


def parallel_env(variant: str = "competition", **options: Any) -> ZooEnv:
    """One game as a PettingZoo `ParallelEnv`. The options are `league`, `max_turns` and `record`."""
    require_gymnasium()
    from ._pettingzoo import ZooEnv

    return ZooEnv(variant, **options)
