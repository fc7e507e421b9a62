import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Protocol

from numpy.typing import ArrayLike

from ._native import Observation, play_stdio, play_web_socket

URL_VARIABLES = ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL")


class Agent(Protocol):
    """A player. If it also has `observe(observation)`, that is called for every turn, even one too late to answer."""

    def act(self, observation: Observation, /) -> ArrayLike | None:
        """The action for the newest turn, or None to pass."""


def run(
    agent: Agent | Callable[[Observation], ArrayLike | None],
    url: str | None = None,
    *,
    league: str = "0.7",
    building: bool = False,
) -> list[float] | None:
    """Plays one league game, and gives every seat's score if the server tells it.

    It connects to `url` or `COWORLD_PLAYER_WS_URL`. With neither it speaks stdio, whose rules `league` and `building`
    name, and the agent's `print` goes to standard error. An exception, a bad action or a late one is a pass.
    """
    act, observe = getattr(agent, "act", agent), getattr(agent, "observe", None)
    if isinstance(agent, type) or not callable(act):
        raise ValueError(f"expected a function or an object with an act method, but found {agent!r:.80}")
    if url is not None or any(map(os.environ.get, URL_VARIABLES)) or sys.stdin.isatty():
        return play_web_socket(observe, act, url)
    with redirect_stdout(sys.stderr):
        return play_stdio(observe, act, league, building)
