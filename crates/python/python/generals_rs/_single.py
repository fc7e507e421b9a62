"""What the environments of one game share."""

from copy import deepcopy
from typing import Any

from numpy.typing import NDArray

from ._native import Observation, Replay
from ._render import Frame
from ._types import Arrays
from ._vector import VecEnv


class SingleGame:
    def __init__(self, games: VecEnv) -> None:
        self._vector = games
        self.render_mode = games.render_mode

    def __copy__(self) -> "SingleGame":
        """A copy that shared the game would be stepped with this one."""
        return deepcopy(self)

    def state(self) -> NDArray[Any]:
        """The true board as planes, from the side of the caller's first seat."""
        state: NDArray[Any] = self._vector.state()[0]
        return state

    def observation(self, seat: int | None = None, *, fog: bool = True) -> Observation:
        """What one of the caller's seats sees now, or without `fog` the whole board."""
        return self._vector.observation(0, seat, fog=fog)

    def replay(self) -> Replay:
        """The game so far."""
        return self._vector.replay(0)

    def render(self) -> Any:
        """The whole board, as an image or as text by the `render_mode`."""
        frames: tuple[Frame, ...] | None = self._vector.render()
        return frames[0] if frames else None


def row(arrays: Arrays, index: int) -> Arrays:
    """One observation of many."""
    return {name: array[index] for name, array in arrays.items()}


def info_of(info: dict[str, Any], index: int) -> dict[str, Any]:
    """The infos of one row, without the masks, and with Python's own numbers."""
    values = {name: values[index] for name, values in info.items() if not name.startswith("_")}
    return {name: value.item() if getattr(value, "shape", None) == () else value for name, value in values.items()}


def batch_with(options: dict[str, Any], **fixed: Any) -> VecEnv:
    """A `VecEnv` with the caller's `options`, which may not name one that is `fixed`."""
    if taken := sorted(options.keys() & fixed.keys()):
        raise ValueError(f"{taken[0]} is an option of VecEnv that cannot be set here")
    return VecEnv(**options, **fixed)
