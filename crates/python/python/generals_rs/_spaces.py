"""Gymnasium's spaces for one of the caller's seats."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import DTypeLike

from ._native import Features, encode
from ._types import PASS

LAST_TERRAIN = 5
LAST_TURN = 50_002
MOST_ARMY = 1_000_000_000
HIGHEST_RULES = (1, 2, 1, 1, 1, LAST_TURN, 1, LAST_TURN, 1, 1, 1, 1, 1)
TRUE_PLANES = Features().planes.index("obstacle")


def grid_space(shape: tuple[int, int], seats: int, max_turns: int) -> spaces.Space[Any]:
    height, width = shape
    return spaces.Dict(
        {
            "type_grid": spaces.Box(0, LAST_TERRAIN, (height, width), np.uint8),
            "owner_grid": spaces.Box(0, seats, (height, width), np.uint8),
            "army_grid": spaces.Box(0, MOST_ARMY, (height, width), np.int32),
            "mask": _flags(5, height, width),
            # Trainers cannot flatten a box without an axis.
            "turn": spaces.Discrete(max_turns + 1),
            "seat": spaces.Discrete(seats),
            "shape": spaces.Box(1, max(height, width), (2,), np.int64),
            "army": spaces.Box(0, MOST_ARMY * height * width, (seats,), np.int64),
            "land": spaces.Box(0, height * width, (seats,), np.int64),
            "alive": _flags(seats),
            "team": spaces.Box(0, seats - 1, (seats,), np.int64),
            "rules": spaces.Box(0, np.array(HIGHEST_RULES), dtype=np.int64),
        }
    )


def feature_space(features: str, shape: tuple[int, int], dtype: DTypeLike) -> spaces.Space[Any]:
    names = Features(features)
    return spaces.Dict(
        {
            "planes": plane_space(len(names.planes), shape, dtype),
            "numbers": spaces.Box(-1, 1, (len(names.numbers),), np.float32),
            "action_mask": spaces.Box(0, 1, (_action_count(shape),), np.int8),
        }
    )


def plane_space(count: int, shape: tuple[int, int], dtype: DTypeLike) -> spaces.Box:
    if np.dtype(dtype) == np.uint8:
        return spaces.Box(0, 255, (count, *shape), np.uint8)
    return spaces.Box(0, 1, (count, *shape), np.float32)


def league_action_space(shape: tuple[int, int], *seat_axis: int) -> spaces.Space[Any]:
    return spaces.MultiDiscrete(np.tile([3, *shape, 4, 2], (*seat_axis, 1)))


def flat_action_space(shape: tuple[int, int], *seat_axis: int) -> spaces.Space[Any]:
    count = _action_count(shape)
    return spaces.MultiDiscrete(np.full(seat_axis, count)) if seat_axis else spaces.Discrete(count)


def _action_count(shape: tuple[int, int]) -> int:
    """The pass is the last."""
    return int(encode(PASS, shape)) + 1


def _flags(*shape: int) -> spaces.Box:
    return spaces.Box(0, 1, shape, np.bool_)  # type: ignore[arg-type]
