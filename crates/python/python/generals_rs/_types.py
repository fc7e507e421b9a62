from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeAlias

from numpy.typing import ArrayLike, NDArray

Action: TypeAlias = tuple[int, int, int, int, int]
"""Kind (0 move, 1 pass, 2 build), row, column, direction (0 up, 1 down, 2 left, 3 right), and 1 for a half move."""

PASS: Final[Action] = (1, 0, 0, 0, 0)

Tile: TypeAlias = tuple[int, int]
"""Row and column."""

Arrays: TypeAlias = dict[str, NDArray[Any]]
"""Observations, by field."""

Policy: TypeAlias = Callable[[Arrays], ArrayLike]
"""A function from a batch of observations to an action for each."""

Opponent: TypeAlias = str | Sequence[str] | Policy | Mapping[Any, float]
"""A built-in player, a list of them for the other seats, a policy, or a pool of players and policies with weights."""
