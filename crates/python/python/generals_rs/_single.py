"""What the environments of one game share."""

from typing import Any

from ._native import Observation, Replay
from ._types import Arrays
from ._vector import VecEnv


class SingleGame:
    def __init__(self, games: VecEnv) -> None:
        self._vector = games

    def observation(self, seat: int | None = None) -> Observation:
        """What one of the caller's seats sees now, for the algorithms."""
        return self._vector.observation(0, seat)

    def replay(self) -> Replay:
        """The game so far."""
        return self._vector.replay(0)


def row(arrays: Arrays, *index: int) -> Arrays:
    """One observation of many. The ellipsis keeps a single number an array, as its space wants."""
    place: Any = (*index, ...)
    return {name: array[place] for name, array in arrays.items()}
