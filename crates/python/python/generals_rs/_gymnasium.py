from collections.abc import Sequence
from typing import Any

import gymnasium
from numpy.typing import ArrayLike

from ._single import SingleGame, row
from ._types import Arrays
from ._vector import VecEnv


class GymEnv(SingleGame, gymnasium.Env[Arrays, ArrayLike]):
    """One seat of one game, against built-in players."""

    def __init__(
        self,
        variant: str,
        opponent: str | Sequence[str],
        *,
        seat: int = 0,
        league: str = "0.7",
        max_turns: int | None = None,
        record: bool = False,
    ) -> None:
        super().__init__(VecEnv(variant, 1, opponent, league, seats=seat, max_turns=max_turns, record=record))
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space
        self._is_under_way = False

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Arrays, dict[str, Any]]:
        observations, info = self._vector.reset(seed=seed)
        super().reset(seed=None if seed is None else int(info["seed"][0]))
        self._is_under_way = True
        return row(observations, 0), {"seed": int(info["seed"][0])}

    def step(self, action: ArrayLike) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        if not self._is_under_way:
            raise ValueError("no game is under way: call reset")
        actions: Any = [action]
        observations, rewards, terminated, truncated, _ = self._vector.step(actions)
        self._is_under_way = not (terminated[0] or truncated[0])
        return row(observations, 0), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}
