from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from ._native import encode, teams_of
from ._render import METADATA
from ._single import SingleGame, batch_with, info_of, row
from ._spaces import TRUE_PLANES, plane_space
from ._types import PASS, Arrays

Infos = dict[str, dict[str, Any]]


class ZooEnv(SingleGame, ParallelEnv[str, Arrays, ArrayLike]):
    """Every seat of one game. An agent that is out stays until the end, which decides its score.

    The options are those of `VecEnv`.
    """

    metadata = METADATA | {"name": "generals_v0", "is_parallelizable": True}

    def __init__(self, variant: str = "competition", **options: Any) -> None:
        games = batch_with(
            options, variant=variant, num_envs=len(teams_of(variant)), opponent="self", seats=None, flat_seats=True
        )
        super().__init__(games)
        self.possible_agents = [f"seat_{seat}" for seat in range(games.seat_count)]
        self.agents = []
        # Each agent's spaces have a random generator of their own.
        self.observation_spaces = {agent: deepcopy(games.single_observation_space) for agent in self.possible_agents}
        self.action_spaces = {agent: deepcopy(games.single_action_space) for agent in self.possible_agents}
        self.state_space = plane_space(TRUE_PLANES, games.shape, options.get("dtype", np.float32))
        self._pass: ArrayLike = PASS if options.get("features") is None else encode(PASS, games.shape)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Arrays], Infos]:
        """Begins the game of `seed`, or else the next of its sequence."""
        observations, info = self._vector.reset(seed=seed)
        self.agents = list(self.possible_agents)
        return self._by_agent(observations), self._infos(info)

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[dict[str, Arrays], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a turn. An agent without an action passes."""
        agents = self.agents
        if not agents:
            raise ValueError("no game is under way: call reset")
        if not isinstance(actions, Mapping) or not actions.keys() <= set(agents):
            raise ValueError(f"expected a dictionary of actions for some of {agents}, but found {actions!r:.80}")
        batch: Any = [actions.get(agent, self._pass) for agent in agents]
        observations, rewards, terminated, truncated, info = self._vector.step(batch)
        if terminated[0] or truncated[0]:
            self.agents = []
        return (
            self._by_agent(observations),
            dict(zip(agents, rewards.tolist(), strict=True)),
            dict(zip(agents, terminated.tolist(), strict=True)),
            dict(zip(agents, truncated.tolist(), strict=True)),
            self._infos(info),
        )

    def _by_agent(self, observations: Arrays) -> dict[str, Arrays]:
        return {agent: row(observations, seat) for seat, agent in enumerate(self.possible_agents)}

    def _infos(self, info: dict[str, Any]) -> Infos:
        return {agent: info_of(info, seat) for seat, agent in enumerate(self.possible_agents)}
