from collections.abc import Mapping
from typing import Any

from gymnasium.spaces import Space
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from ._single import SingleGame, row
from ._spaces import action_space, observation_space
from ._types import PASS, Arrays
from ._vector import VecEnv

Infos = dict[str, dict[str, Any]]


class ZooEnv(SingleGame, ParallelEnv[str, Arrays, ArrayLike]):
    """Every seat of one game. An agent that is out stays until the end, which decides its score."""

    def __init__(
        self, variant: str, *, league: str = "0.7", max_turns: int | None = None, record: bool = False
    ) -> None:
        super().__init__(VecEnv(variant, 1, "self", league, max_turns=max_turns, record=record))
        shape, seat_count = self._vector.shape, self._vector.seat_count
        self.metadata = {"name": "generals_v0", "render_modes": []}
        self.render_mode = None
        self.possible_agents = [f"seat_{seat}" for seat in range(seat_count)]
        self.agents = []
        self.observation_spaces = {agent: observation_space(shape, seat_count) for agent in self.possible_agents}
        self.action_spaces = {agent: action_space(shape) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Arrays], Infos]:
        observations, info = self._vector.reset(seed=seed)
        self.agents = list(self.possible_agents)
        return self._by_agent(observations), {agent: {"seed": int(info["seed"][0])} for agent in self.agents}

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[dict[str, Arrays], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a turn. An agent without an action passes."""
        agents = self.agents
        if not agents:
            raise ValueError("no game is under way: call reset")
        if not isinstance(actions, Mapping) or not actions.keys() <= set(agents):
            raise ValueError(f"expected a dictionary of actions for some of {agents}, but found {actions!r:.80}")
        batch: Any = [[actions.get(agent, PASS) for agent in agents]]
        observations, rewards, terminated, truncated, _ = self._vector.step(batch)
        if terminated[0] or truncated[0]:
            self.agents = []
        return (
            self._by_agent(observations),
            dict(zip(agents, rewards[0].tolist(), strict=True)),
            dict.fromkeys(agents, bool(terminated[0])),
            dict.fromkeys(agents, bool(truncated[0])),
            {agent: {} for agent in agents},
        )

    def _by_agent(self, observations: Arrays) -> dict[str, Arrays]:
        return {agent: row(observations, 0, seat) for seat, agent in enumerate(self.possible_agents)}
