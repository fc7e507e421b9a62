import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Protocol, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._native import Features, Observation, decode, play_stdio, play_web_socket
from ._types import Policy

URL_VARIABLES = ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL")


class Agent(Protocol):
    """A player. If it also has `observe(observation)`, that is called for every turn, even one too late to answer."""

    def act(self, observation: Observation, /) -> ArrayLike | None:
        """The action for the newest turn, or None to pass."""


class PolicyAgent:
    """Gives a policy the features of each turn, as a batch of one."""

    def __init__(self, policy: Policy, features: Features) -> None:
        self.policy, self.features = policy, features

    def observe(self, observation: Observation) -> None:
        self.features.observe(observation)

    def act(self, _: Observation, /) -> ArrayLike:
        batch = {name: array[np.newaxis] for name, array in self.features.arrays().items()}
        return decode(np.squeeze(self.policy(batch)), batch["planes"].shape[2:])


def run(
    agent: Agent | Callable[[Observation], ArrayLike | None] | Policy,
    url: str | None = None,
    *,
    features: str | None = None,
    shape: tuple[int, int] | None = None,
    dtype: DTypeLike = np.float32,
    league: str = "0.7",
    building: bool = False,
) -> list[float] | None:
    """Plays one league game, and gives every seat's score if the server tells it.

    It connects to `url` or `COWORLD_PLAYER_WS_URL`. With neither it speaks stdio, whose rules `league` and `building`
    name, and the agent's `print` goes to standard error. An exception, a bad action or a late one is a pass.

    With `features`, the agent is a policy that was trained on them, with planes of `dtype`. Boards are padded to
    `shape`, or else as an environment of the game's variant pads them.
    """
    if features is not None:
        if not callable(agent):
            raise ValueError(f"with features, expected a policy, which is a function, but found {agent!r:.80}")
        agent = PolicyAgent(cast(Policy, agent), Features(features, shape, dtype))
    act: object = getattr(agent, "act", agent)
    observe = getattr(agent, "observe", None)
    if isinstance(agent, type) or not callable(act):
        raise ValueError(f"expected a function or an object with an act method, but found {agent!r:.80}")
    if url is not None or any(map(os.environ.get, URL_VARIABLES)) or sys.stdin.isatty():
        return play_web_socket(observe, act, url)
    with redirect_stdout(sys.stderr):
        return play_stdio(observe, act, league, building)
