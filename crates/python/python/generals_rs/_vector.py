from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Games, Observation, Replay
from ._optional import HAS_GYMNASIUM
from ._types import Arrays

# Gymnasium's wrappers take only its own subclasses, but the package does not need it.
if TYPE_CHECKING or HAS_GYMNASIUM:
    from gymnasium import vector
    from gymnasium.vector.utils import batch_space

    from ._spaces import action_space, observation_space

    Base = vector.VectorEnv[Arrays, ArrayLike, NDArray[Any]]
else:
    Base = object


class VecEnv(Base):
    """Games that are stepped together on all cores, in Gymnasium's vector conventions.

    Args:
        variant: `competition`, `castles`, `ffa`, `ffa-3` to `ffa-8`, or `2v2`.
        num_envs: The number of games.
        opponent: A built-in player, as the `generals` tool names it, or a list of them for the other seats in order.
            With `self` the caller has every seat.
        league: The release whose rules and maps apply.
        seats: The caller's seat, by default 0. A list of seats adds an axis to observations, actions and rewards.
        max_turns: A turn cap in place of the league's.
        threads: The most threads to use. The default is one for each core.
        record: Whether to keep each game for `replay`.
    """

    def __init__(
        self,
        variant: str = "competition",
        num_envs: int = 1,
        opponent: str | Sequence[str] = "human",
        league: str = "0.7",
        *,
        seats: int | Sequence[int] | None = None,
        max_turns: int | None = None,
        threads: int | None = None,
        record: bool = False,
    ) -> None:
        opponents = [opponent] if isinstance(opponent, str) else opponent
        if opponents == ["self"]:
            opponents = []
        elif seats is None:
            seats = 0
        self._games = Games(
            variant,
            league,
            games=num_envs,
            seats=[seats] if isinstance(seats, int | np.integer) else seats,
            has_seat_axis=not isinstance(seats, int | np.integer),
            opponents=opponents,
            max_turns=max_turns,
            threads=threads,
            record=record,
        )
        self._has_begun = False
        self.num_envs = num_envs
        if HAS_GYMNASIUM:
            # Gymnasium 1.0 has only this mode, and no name for it.
            has_modes = hasattr(vector, "AutoresetMode")
            self.metadata = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP} if has_modes else {}
            seat_axis, one_seat = self._games.axes[1:], observation_space(self.shape, self.seat_count)
            self.single_observation_space = batch_space(one_seat, *seat_axis) if seat_axis else one_seat
            self.single_action_space = action_space(self.shape, *seat_axis)
            self.observation_space = batch_space(self.single_observation_space, num_envs)
            self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def shape(self) -> tuple[int, int]:
        """The height and width to which boards are padded."""
        return self._games.shape

    @property
    def seat_count(self) -> int:
        """The number of seats in a game."""
        return self._games.seat_count

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Begins new games: all, or those that `options["reset_mask"]` marks.

        Game `i` has the seed `seed + i`, or `seed[i]` of a list. The seeds of the games that follow it are drawn from
        that one. A game without a seed takes its next, and its first is random.
        """
        if options is not None and not (isinstance(options, Mapping) and options.keys() <= {"reset_mask"}):
            raise ValueError(f"the only option is reset_mask, but found {options!r:.80}")
        mask = options.get("reset_mask") if options else None
        if not self._has_begun:
            seed = _with_random_seeds(seed)
        observations, _, _, _, info = self._games.reset(seed, mask)
        self._has_begun = True
        if mask is not None:
            info["_seed"] = np.array(mask, dtype=np.bool_)
        if HAS_GYMNASIUM and isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays a turn of each game. One that ended on the step before ignores its action, and begins anew."""
        return self._games.step(actions)

    def observation(self, index: int = 0, seat: int | None = None) -> Observation:
        """What one of the caller's seats sees now in the game at `index`, for the algorithms."""
        return self._games.observation(index, seat)

    def replay(self, index: int = 0) -> Replay:
        """The game at `index` so far. A game that has ended is there until the next step."""
        return self._games.replay(index)

    def close(self, **kwargs: Any) -> None:
        """Marks it as closed. The threads end when it is dropped."""
        self.closed = True


def _with_random_seeds(seed: int | Sequence[int | None] | None) -> int | Sequence[int | None]:
    """`seed` with a random one for each that is missing. It has 52 bits, which every JSON reader keeps exactly."""
    if isinstance(seed, list | tuple):
        return [secrets.randbits(52) if one is None else one for one in seed]
    return secrets.randbits(52) if seed is None else seed
