from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._native import Games, Observation, Replay, teams_of
from ._optional import HAS_GYMNASIUM, require_gymnasium
from ._pool import is_self_play, split_pool
from ._render import METADATA, Frame, check_mode, render
from ._rows import ByGame, BySeat
from ._types import Arrays, Opponent

# Gymnasium's wrappers take only its own subclasses, but the package does not need it.
if TYPE_CHECKING or HAS_GYMNASIUM:
    from gymnasium import Space, vector
    from gymnasium.vector.utils import batch_space

    from . import _spaces

    Base = vector.VectorEnv[Arrays, ArrayLike, NDArray[Any]]
else:
    Base = object

Infos = dict[str, Any]


class VecEnv(Base):
    """Games that are stepped together on all cores, in Gymnasium's vector conventions.

    Args:
        variant: `competition`, `castles`, `ffa`, `ffa-3` to `ffa-8`, or `2v2`.
        num_envs: The number of games, or with `flat_seats` of rows.
        opponent: A built-in player, as the `generals` tool names it, or a list of them for the other seats in order.
            It may also be a policy, or a dictionary of players and policies with their weights, from which each game
            draws one. With `self` the caller has every seat.
        league: The release whose rules and maps apply.
        features: `memory` or `inference` gives features in place of the league's grids, and takes actions as indices.
        dtype: Planes are `float32` from 0 to 1, or `uint8` from 0 to 255.
        seats: The caller's seat, by default 0. A list of seats adds an axis to observations, actions and rewards.
        flat_seats: Whether each of the caller's seats is a row of its own, in place of that axis.
        starts: Boards without fog, from which each game draws one in place of a generated map.
        teacher: A built-in player whose action for each observation is in `info["teacher"]`.
        shaping: A weight. The change in the expected score on the true board, times this, is added to each reward.
        autoreset: Whether the step after a game's end begins another. Otherwise the game waits for a reset.
        copy: Whether each step gives new arrays. Otherwise it writes over those of the step before, which is quicker.
        max_turns: A turn cap in place of the league's.
        threads: The most threads to use. The default is one for each core.
        record: Whether to keep each game for `replay`.
        render_mode: `rgb_array` or `ansi`.
    """

    metadata = METADATA

    def __init__(
        self,
        variant: str = "competition",
        num_envs: int = 1,
        opponent: Opponent = "human",
        league: str = "0.7",
        *,
        features: str | None = None,
        dtype: DTypeLike = np.float32,
        seats: int | Sequence[int] | None = None,
        flat_seats: bool = False,
        starts: Sequence[Observation] = (),
        teacher: str | None = None,
        shaping: float | None = None,
        autoreset: bool = True,
        copy: bool = True,
        max_turns: int | None = None,
        threads: int | None = None,
        record: bool = False,
        render_mode: str | None = None,
    ) -> None:
        pool, self._policies = split_pool(opponent)
        if seats is None and not is_self_play(opponent):
            seats = 0
        has_seat_axis = not isinstance(seats, int | np.integer)
        if is_self_play(opponent) and not has_seat_axis:
            raise ValueError(f'with opponent="self" the caller has every seat, and not seat {seats} alone')
        self._rows = ByGame()
        if flat_seats and has_seat_axis:
            self._rows = BySeat(num_envs, range(len(teams_of(variant))) if seats is None else seats)
        self._options: dict[str, Any] = {
            "variant": variant,
            "league": league,
            "games": self._rows.games(num_envs),
            "seats": _frozen(seats) if has_seat_axis else [seats],
            "has_seat_axis": has_seat_axis,
            "pool": pool,
            "starts": _frozen(starts),
            "features": features,
            "dtype": dtype,
            "teacher": teacher,
            "shaping": shaping,
            "autoreset": autoreset,
            "max_turns": max_turns,
            "threads": threads,
            "record": record,
        }
        self._games = Games(**self._options)
        self._kept: dict[str, Any] | None = None if copy else {}
        self._has_begun = False
        self.num_envs = num_envs
        self.render_mode = check_mode(render_mode)
        self._seat_axis = [] if flat_seats else self._games.axes[1:]
        # Gymnasium 1.0 has only the first mode, and no name for it.
        if HAS_GYMNASIUM and (modes := getattr(vector, "AutoresetMode", None)):
            self.metadata = METADATA | {"autoreset_mode": modes.NEXT_STEP if autoreset else modes.DISABLED}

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
    ) -> tuple[Arrays, Infos]:
        """Begins new games: all, or those that `options["reset_mask"]` marks.

        Game `i` has the seed `seed + i`, or `seed[i]` of a list. The seeds of the games that follow it are drawn from
        that one. A game without a seed takes its next, and its first is random.
        """
        if options is not None and not (isinstance(options, Mapping) and options.keys() <= {"reset_mask"}):
            raise ValueError(f"the only option is reset_mask, but found {options!r:.80}")
        mask = self._rows.first_of_games(options.get("reset_mask") if options else None)
        if not self._has_begun:
            seed = _with_random_seeds(seed)
        observations, *_, info = self._games.reset(self._rows.first_of_games(seed), mask, self._kept)
        self._has_begun = True
        if HAS_GYMNASIUM and isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return self._rows.observations(observations), self._rows.infos(_marked(info, mask))

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Infos]:
        """Plays a turn of each game. One that ended on the step before ignores its action, and begins anew."""
        for line_up, policy in self._policies.items():
            self._games.ask_guests(line_up, policy)
        observations, rewards, terminated, truncated, info = self._games.step(self._rows.actions(actions), self._kept)
        info = _marked(info) | self._endings(terminated | truncated)
        rows = self._rows
        return (
            rows.observations(observations),
            rows.of_seats(rewards),
            rows.of_games(terminated),
            rows.of_games(truncated),
            rows.infos(info),
        )

    def state(self) -> NDArray[Any]:
        """The true board of each row, without fog, for a critic. It has the first ten planes of the features."""
        return self._rows.of_seats(self._games.state())

    def observation(self, index: int = 0, seat: int | None = None, *, fog: bool = True) -> Observation:
        """What one of the caller's seats sees now in the game at `index`, or without `fog` the whole board."""
        return self._games.observation(self._rows.game(index), self._rows.seat(index) if seat is None else seat, fog)

    def replay(self, index: int = 0) -> Replay:
        """The game at `index` so far. A game that has ended is there until the next step."""
        return self._games.replay(self._rows.game(index))

    def render(self) -> tuple[Frame, ...] | None:
        """The whole board of each row, in the `render_mode`."""
        if self.render_mode is None:
            return None
        boards = (self.observation(index, fog=False) for index in range(self.num_envs))
        return tuple(render(board, self.shape, self.render_mode) for board in boards)

    def close(self, **kwargs: Any) -> None:
        """Marks it as closed. The threads end when it is dropped."""
        self.closed = True

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in self.__dict__.items() if not name.endswith("observation_space")}
        return state | {"_games": self._games.snapshot(), "_kept": None if self._kept is None else {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ |= state | {"_games": Games(**state["_options"])}
        self._games.restore(state["_games"])

    def _endings(self, has_ended: NDArray[np.bool_]) -> Infos:
        if not has_ended.any():
            return {}
        games = len(has_ended)
        info: Infos = {
            "reason": np.full(games, None),
            "turns": np.zeros(games, np.int64),
            "scores": np.zeros((games, self.seat_count)),
            "places": np.zeros((games, self.seat_count), np.int64),
        }
        for game in np.flatnonzero(has_ended).tolist():
            for values, value in zip(info.values(), self._games.ending(game), strict=True):
                values[game] = value
        return _marked(info, has_ended)

    @cached_property
    def single_observation_space(self) -> Space[Any]:  # type: ignore[override]
        """The space of one row's observation."""
        require_gymnasium()
        if (features := self._options["features"]) is None:
            one_seat = _spaces.grid_space(self.shape, self.seat_count, self._games.max_turns)
        else:
            one_seat = _spaces.feature_space(features, self.shape, self._options["dtype"])
        return batch_space(one_seat, *self._seat_axis) if self._seat_axis else one_seat

    @cached_property
    def single_action_space(self) -> Space[Any]:  # type: ignore[override]
        """The space of one row's action."""
        require_gymnasium()
        make = _spaces.league_action_space if self._options["features"] is None else _spaces.flat_action_space
        return make(self.shape, *self._seat_axis)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """The space of a batch of observations. Its bounds are large, so it is made only when asked for."""
        return batch_space(self.single_observation_space, self.num_envs)

    @cached_property
    def action_space(self) -> Space[Any]:  # type: ignore[override]
        """The space of a batch of actions."""
        return batch_space(self.single_action_space, self.num_envs)


def _frozen(values: object) -> object:
    """A copy of a list, so that a later change to it does not reach a pickle."""
    return tuple(values) if isinstance(values, Iterable) else values


def _marked(info: Infos, mask: ArrayLike | None = None) -> Infos:
    """`info` with Gymnasium's masks, which say for each name which games have it."""
    marks = np.ones(len(next(iter(info.values()))), np.bool_) if mask is None else np.array(mask, np.bool_)
    return info | {f"_{name}": marks.copy() for name in info}


def _with_random_seeds(seed: int | Sequence[int | None] | None) -> int | Sequence[int | None]:
    """`seed` with a random one for each that is missing. It has 52 bits, which every JSON reader keeps exactly."""
    if isinstance(seed, Iterable):
        return [secrets.randbits(52) if one is None else one for one in seed]
    return secrets.randbits(52) if seed is None else seed
