from typing import Any, Final, TypeAlias

from numpy.typing import NDArray

Action: TypeAlias = tuple[int, int, int, int, int]
"""Kind (0 move, 1 pass, 2 build), row, column, direction (0 up, 1 down, 2 left, 3 right), and 1 for a half move."""

PASS: Final[Action] = (1, 0, 0, 0, 0)

Tile: TypeAlias = tuple[int, int]
"""Row and column."""

Arrays: TypeAlias = dict[str, NDArray[Any]]
"""Observations, by field."""
