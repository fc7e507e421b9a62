from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import score_of_sets, teams_of
from ._single import batch_with
from ._types import Opponent, Policy
from ._vector import VecEnv


@dataclass(frozen=True)
class Evaluation:
    """A policy's results."""

    wins: int
    draws: int
    losses: int
    score: float
    """The arena's: the share of its opponents that it finished ahead of, with a tie as half."""
    interval: tuple[float, float]
    """The 95% interval of the score."""

    @property
    def games(self) -> int:
        """How many were played."""
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        low, high = self.interval
        results = f"{self.wins} won, {self.draws} drawn, {self.losses} lost"
        return f"{results}: a score of {self.score:.1%} ({low:.1%} to {high:.1%})"


def evaluate(
    policy: Policy,
    opponent: Opponent = "human",
    games: int = 200,
    *,
    variant: str = "competition",
    seed: int = 0,
    batch: int = 256,
    **options: Any,
) -> Evaluation:
    """Plays `policy` against `opponent` on each map from every side, in batches of at most `batch` games.

    The maps have the seeds from `seed` up. The options are those of `VecEnv`, such as `features`.
    """
    teams = np.array(teams_of(variant))
    sides = np.unique(teams)
    for name, number, least in [("games", games, 1), ("batch", batch, 1), ("seed", seed, 0)]:
        if not (isinstance(number, int | np.integer) and number >= least):
            raise ValueError(f"{name} must be a whole number from {least}, not {number!r:.80}")
    if games % len(sides):
        raise ValueError(f"games must be a multiple of the {len(sides)} sides of a map, not {games}")
    if not callable(policy) or opponent == "self":
        raise ValueError("evaluate plays a policy, which is a function, against a player or another policy")

    maps = games // len(sides)
    points, wins, draws = np.zeros(maps, np.int64), 0, 0
    for side in sides:
        seats = np.flatnonzero(teams == side).tolist()
        for first in range(0, maps, batch):
            rows = min(batch, maps - first) * len(seats)
            env = batch_with(
                options,
                variant=variant,
                num_envs=rows,
                opponent=opponent,
                seats=seats,
                flat_seats=True,
                autoreset=False,
            )
            scores = _play(env, policy, seed + first)[:: len(seats)]
            leads = scores[:, [side]] - scores[:, sides[sides != side]]
            points[first : first + batch] += (leads > 0).sum(axis=1) + (leads >= 0).sum(axis=1)
            wins += int((scores[:, side] > 0).sum())
            draws += int((scores <= 0).all(axis=1).sum())
    most = 2 * len(sides) * (len(sides) - 1)
    score, low, high = score_of_sets(np.bincount(points, minlength=most + 1).tolist())
    return Evaluation(wins, draws, int(games) - wins - draws, score, (low, high))


def _play(env: VecEnv, policy: Policy, seed: int) -> NDArray[np.float64]:
    """Every seat's score in the game of each row. The policy is asked only about games that go on."""
    observations, info = env.reset(seed=seed)
    is_live, actions = np.ones(env.num_envs, np.bool_), None
    while is_live.any():
        chosen = np.asarray(policy({name: array[is_live] for name, array in observations.items()}))
        if chosen.shape[:1] != (is_live.sum(),):
            raise ValueError(f"the policy gave the shape {chosen.shape} for {is_live.sum()} observations")
        actions = chosen.copy() if actions is None else actions
        actions[is_live] = chosen
        observations, _, terminated, truncated, info = env.step(actions)
        is_live = ~(terminated | truncated)
    return np.asarray(info["scores"])
