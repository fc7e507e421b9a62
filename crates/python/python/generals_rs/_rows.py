"""The two ways to lay out a batch: a row for each game, as the native games have it, or one for each seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._types import Arrays

INFOS_OF_SEATS = ("teacher", "win_chance")


class ByGame:
    def games(self, rows: int) -> int:
        return rows

    def game(self, row: int) -> int:
        return row

    def seat(self, row: int) -> int | None:
        return None

    def first_of_games(self, by_row: Any) -> Any:
        return by_row

    def actions(self, actions: ArrayLike) -> ArrayLike:
        return actions

    def of_seats(self, values: NDArray[Any]) -> NDArray[Any]:
        return values

    def of_games(self, values: NDArray[Any]) -> NDArray[Any]:
        return values

    def observations(self, arrays: Arrays) -> Arrays:
        return {name: self.of_seats(values) for name, values in arrays.items()}

    def infos(self, info: Arrays) -> Arrays:
        return {name: self.of_seats(it) if name in INFOS_OF_SEATS else self.of_games(it) for name, it in info.items()}


class BySeat(ByGame):
    def __init__(self, rows: Any, seats: Any) -> None:
        if not (isinstance(rows, int | np.integer) and np.size(seats) > 0 and rows % np.size(seats) == 0):
            raise ValueError(f"with flat_seats, num_envs must be a multiple of the caller's seats, but is {rows!r:.80}")
        self.rows, self.seats = int(rows), list(seats)

    def games(self, rows: int) -> int:
        return rows // len(self.seats)

    def game(self, row: int) -> int:
        if row not in range(self.rows):
            raise ValueError(f"there is no row {row!r:.80} among {self.rows}")
        return row // len(self.seats)

    def seat(self, row: int) -> int | None:
        return int(self.seats[row % len(self.seats)])

    def first_of_games(self, by_row: Any) -> Any:
        """A game takes the seed, or the mark for a reset, of its first row."""
        return self._checked(by_row)[:: len(self.seats)] if isinstance(by_row, Sequence | np.ndarray) else by_row

    def actions(self, actions: ArrayLike) -> ArrayLike:
        by_row = self._checked(np.atleast_1d(actions))
        return np.reshape(by_row, (-1, len(self.seats), *by_row.shape[1:]))

    def of_seats(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(self.rows, *values.shape[2:])

    def of_games(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.repeat(len(self.seats), axis=0)

    def _checked(self, by_row: Any) -> Any:
        if len(by_row) != self.rows:
            raise ValueError(f"there are {len(by_row)} entries for {self.rows} rows")
        return by_row
