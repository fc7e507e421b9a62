"""Gymnasium's spaces for one of the caller's seats."""

from typing import Any

import numpy as np
from gymnasium import spaces

LAST_TERRAIN = 5
LAST_TURN = 50_002
MOST_ARMY = 1_000_000_000
HIGHEST_RULES = (1, 2, 1, 1, 1, LAST_TURN, 1, LAST_TURN, 1, 1, 1, 1, 1)


def observation_space(shape: tuple[int, int], seats: int) -> spaces.Space[Any]:
    height, width = shape
    return spaces.Dict(
        {
            "type_grid": spaces.Box(0, LAST_TERRAIN, (height, width), np.uint8),
            "owner_grid": spaces.Box(0, seats, (height, width), np.uint8),
            "army_grid": spaces.Box(0, MOST_ARMY, (height, width), np.int32),
            "mask": _flags(5, height, width),
            "turn": spaces.Box(0, LAST_TURN, (), np.int64),
            "seat": spaces.Box(0, seats - 1, (), np.int64),
            "shape": spaces.Box(1, max(height, width), (2,), np.int64),
            "army": spaces.Box(0, MOST_ARMY * height * width, (seats,), np.int64),
            "land": spaces.Box(0, height * width, (seats,), np.int64),
            "alive": _flags(seats),
            "team": spaces.Box(0, seats - 1, (seats,), np.int64),
            "rules": spaces.Box(0, np.array(HIGHEST_RULES), dtype=np.int64),
        }
    )


def action_space(shape: tuple[int, int], *seat_axis: int) -> spaces.Space[Any]:
    return spaces.MultiDiscrete(np.tile([3, *shape, 4, 2], (*seat_axis, 1)))


def _flags(*shape: int) -> spaces.Box:
    return spaces.Box(0, 1, shape, np.bool_)  # type: ignore[arg-type]
