from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._render import METADATA
from ._single import SingleGame, batch_with, info_of, row
from ._types import Arrays, Opponent


class GymEnv(SingleGame, gymnasium.Env[Arrays, ArrayLike]):
    """One seat of one game. The options are those of `VecEnv`."""

    metadata = METADATA

    def __init__(
        self, variant: str = "competition", opponent: Opponent = "human", *, seat: int = 0, **options: Any
    ) -> None:
        super().__init__(batch_with(options, variant=variant, num_envs=1, opponent=opponent, seats=seat))
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space
        self._is_under_way = False
        self._mask: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Arrays, dict[str, Any]]:
        """Begins the game of `seed`, or else the next of its sequence."""
        observations, info = self._vector.reset(seed=seed)
        super().reset(seed=None if seed is None else int(info["seed"][0]))
        self._is_under_way = True
        return self._noted(observations), info_of(info, 0)

    def step(self, action: ArrayLike) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        """Plays a turn."""
        if not self._is_under_way:
            raise ValueError("no game is under way: call reset")
        actions: Any = [action]
        observations, rewards, terminated, truncated, info = self._vector.step(actions)
        self._is_under_way = not (terminated[0] or truncated[0])
        return self._noted(observations), float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info_of(info, 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which indices are legal actions now, as MaskablePPO asks."""
        if self._mask is None:
            raise ValueError("a mask needs the option features, and a reset")
        return self._mask

    def _noted(self, observations: Arrays) -> Arrays:
        if "action_mask" in observations:
            self._mask = observations["action_mask"][0].astype(np.bool_)
        return row(observations, 0)
