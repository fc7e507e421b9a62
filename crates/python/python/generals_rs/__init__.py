"""The game Generals: the league's exact rules as an environment, the algorithms of a strong bot, and a client."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._evaluate import Evaluation, evaluate
from ._league import Agent, run
from ._native import (
    Defence,
    Explanation,
    Features,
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
    decode,
    defence,
    encode,
    gather,
    load_maps,
    load_replay,
    plan_opening,
    plan_round,
    review,
    threats,
    win_chance,
)
from ._optional import HAS_GYMNASIUM, require_gymnasium
from ._symmetry import SYMMETRIES, Symmetry
from ._types import PASS, Action, Arrays, Opponent, Policy, Tile
from ._vector import VecEnv

if TYPE_CHECKING:
    from ._gymnasium import GymEnv
    from ._pettingzoo import ZooEnv

__all__ = [
    "PASS",
    "SYMMETRIES",
    "Action",
    "Agent",
    "Arrays",
    "Defence",
    "Evaluation",
    "Explanation",
    "Features",
    "Gather",
    "Human",
    "Mistake",
    "Observation",
    "Opening",
    "Opponent",
    "Policy",
    "Replay",
    "Review",
    "RoundPlan",
    "Symmetry",
    "Threat",
    "Tile",
    "Tracker",
    "VecEnv",
    "decode",
    "defence",
    "encode",
    "evaluate",
    "gather",
    "gym_env",
    "load_maps",
    "load_replay",
    "parallel_env",
    "plan_opening",
    "plan_round",
    "review",
    "run",
    "threats",
    "win_chance",
]


def gym_env(variant: str = "competition", *, opponent: Opponent = "human", **options: Any) -> GymEnv:
    """One game as a `gymnasium.Env`. The options are `seat` and those of `VecEnv`."""
    require_gymnasium()
    from ._gymnasium import GymEnv

    return GymEnv(variant, opponent, **options)


def parallel_env(variant: str = "competition", **options: Any) -> ZooEnv:
    """One game as a PettingZoo `ParallelEnv`. The options are those of `VecEnv`."""
    require_gymnasium()
    from ._pettingzoo import ZooEnv

    return ZooEnv(variant, **options)


if HAS_GYMNASIUM:
    import gymnasium

    gymnasium.register(
        "Generals-v0",
        entry_point="generals_rs._gymnasium:GymEnv",
        vector_entry_point="generals_rs:VecEnv",
        kwargs={"features": "memory"},
    )
