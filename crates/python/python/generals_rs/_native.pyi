from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._types import Action, Arrays, Policy, Tile

__all__ = [
    "Defence",
    "Explanation",
    "Features",
    "Games",
    "Gather",
    "Human",
    "Mistake",
    "Observation",
    "Opening",
    "Replay",
    "Review",
    "RoundPlan",
    "Threat",
    "Tracker",
    "decode",
    "defence",
    "encode",
    "gather",
    "load_maps",
    "load_replay",
    "plan_opening",
    "plan_round",
    "play_stdio",
    "play_web_socket",
    "review",
    "score_of_sets",
    "symmetry_sources",
    "teams_of",
    "threats",
    "win_chance",
]
_Effort: TypeAlias = Literal["fast", "league"] | int
_Shape: TypeAlias = tuple[int, int]
_Stepped: TypeAlias = tuple[Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]
_Callback: TypeAlias = Callable[[Observation], object]

@final
class Observation:
    """All that one seat is told about one turn, under the game's rules. It prints as a text position."""

    @staticmethod
    def parse(text: str) -> Observation:
        """Reads a text position, as `generals show` prints it. Its headers or its seats tell the rules."""

    @staticmethod
    def from_arrays(
        arrays: Mapping[str, ArrayLike], variant: str | None = None, league: str | None = None
    ) -> Observation:
        """Reads one observation of an environment or a replay, under the rules that it holds.

        `variant` and `league` name the rules of arrays that have none. The defaults are `competition` and `0.7`.
        """

    def arrays(self, shape: _Shape | None = None) -> Arrays:
        """The arrays that an environment gives, padded to `shape` if there is one."""

    def general(self, seat: int | None = None) -> Tile | None:
        """Where the general of `seat` stands, if the board shows it. The default is the observer's own."""

    @property
    def turn(self) -> int:
        """The number of steps played."""

    @property
    def seat(self) -> int:
        """The seat that observes, from 0."""

    @property
    def shape(self) -> _Shape:
        """The board's height and width."""

    @property
    def opponents(self) -> list[int]:
        """The seats of the opponents that are still in the game."""

    @property
    def is_behind(self) -> bool:
        """Whether the agent has fallen behind the game, and should answer as fast as it can."""

    @property
    def is_out_of_time(self) -> bool:
        """Whether it is time to answer. It is never so outside the league."""

    @property
    def explanation(self) -> Explanation | None:
        """Where to explain the choice, if the host wants to know."""

def load_maps(path: str | PathLike[str]) -> list[Observation]:
    """The boards of a file of the league's maps, or of a text position, for an environment's `starts`."""

@final
class Explanation:
    """Why an agent chose its action, in terms that the viewer draws."""

    def choose(self, plan: str, value: float = 0.0) -> None:
        """Names the plan chosen."""

    def rival(self, plan: str, value: float) -> None:
        """Adds a plan that was passed over."""

    def layer(self, name: str, values: ArrayLike) -> None:
        """Adds a heat layer. Any padding is cut off."""

    def draw(self, name: str, actions: Iterable[ArrayLike]) -> None:
        """Adds an arrow for each move among `actions`."""

    def guess(self, seat: int, tile: Tile, probability: float) -> None:
        """Records where the general of `seat` is taken to be."""

    def note(self, line: str) -> None:
        """Adds a line of text."""

    @property
    def plan(self) -> str:
        """The name of the plan chosen."""

    @property
    def value(self) -> float:
        """What the plan is taken to be worth."""

    @property
    def rivals(self) -> list[tuple[str, float]]:
        """The name and value of each plan passed over."""

    @property
    def layers(self) -> list[tuple[str, NDArray[np.float32]]]:
        """The name and values of each heat layer."""

    @property
    def notes(self) -> list[str]:
        """The lines of text."""

@final
class Gather:
    """The moves that bring the most army to a tile."""

    @property
    def moves(self) -> list[Action]:
        """The moves, in the order of play."""

    @property
    def army(self) -> int:
        """The army that arrives."""

    @property
    def army_by_turns(self) -> list[int]:
        """The most army that arrives in each number of turns, from 0."""

def gather(
    observation: Observation, root: Tile, turns: int, *, own_tiles_only: bool = False, effort: _Effort = "fast"
) -> Gather:
    """Finds at most `turns` moves that bring the most army to `root`."""

@final
class Opening:
    """The moves that hold the most land at the land bonus."""

    @property
    def action(self) -> Action:
        """What to do now, which may be to wait."""

    @property
    def moves(self) -> list[tuple[int, Action]]:
        """Each move, after the turn on which to play it."""

    @property
    def land(self) -> int:
        """The tiles held at the first land bonus."""

    @property
    def is_optimal(self) -> bool:
        """Whether no plan can hold more."""

def plan_opening(observation: Observation, *, effort: _Effort = "league", seed: int = 0) -> Opening:
    """Searches for the most land at turn 50."""

@final
class RoundPlan:
    """The moves that gain the most before the next land bonus, if the opponents stand still."""

    @property
    def action(self) -> Action:
        """What to do now, which may be to wait."""

    @property
    def moves(self) -> list[Action]:
        """The moves, in the order of play."""

    @property
    def value(self) -> float:
        """The worth of the tiles that they capture."""

def plan_round(
    observation: Observation, *, turns: int | None = None, values: ArrayLike | None = None, effort: _Effort = "fast"
) -> RoundPlan:
    """Plans the round, or its next `turns`.

    `values` prices each tile: by default a neutral one is 1 and an enemy's 2.
    """

@final
class Threat:
    """The fastest walk by which an enemy stack gets what it is after, if nothing else moves."""

    @property
    def kind(self) -> str:
        """`kill` takes the general, `vision` a sight of it, and `castle` a castle."""

    @property
    def seat(self) -> int:
        """The seat that makes it."""

    @property
    def path(self) -> list[Tile]:
        """The tiles that the attack crosses."""

    @property
    def arrival(self) -> int:
        """The turn that its last move produces."""

    @property
    def short_by(self) -> int:
        """The army that the defence lacks."""

def threats(observation: Observation, *, horizon: int = 12) -> list[Threat]:
    """Every threat within `horizon` turns, the most urgent first."""

@final
class Defence:
    """The answer to all threats to the general."""

    @property
    def action(self) -> Action:
        """What to do now, to start at once."""

    @property
    def moves(self) -> list[Action]:
        """The moves, in the order of play."""

    @property
    def holds(self) -> bool:
        """Whether it stops every threat. If not, it is the best try."""

    @property
    def slack(self) -> int:
        """The turns that it can wait."""

def defence(observation: Observation, *, horizon: int = 12, effort: _Effort = "fast") -> Defence | None:
    """The fewest moves found that save the general, or None if nothing threatens it within `horizon` turns."""

@final
class Tracker:
    """Turns one seat's observations into a belief about every opponent. An earlier turn begins a new game."""

    def __new__(cls) -> Tracker: ...
    def observe(self, observation: Observation) -> None:
        """Takes in the next observation. Turns may be skipped or repeated."""

    def heat(self, seat: int) -> NDArray[np.float32]:
        """The chance that the general of `seat` is on each tile."""

    def guess(self, seat: int) -> Tile | None:
        """The general of `seat` if it was seen, and otherwise the tile with the least expected walk to it."""

    def land_chances(self, seat: int) -> NDArray[np.float32]:
        """The chance that each tile belongs to `seat`."""

    def remembered(self) -> Observation:
        """The last known state of every tile, with growth applied."""

    def likely(self) -> Observation:
        """A whole board that matches the scoreboard, with hidden land, army and generals on their likeliest tiles."""

def win_chance(observation: Observation) -> NDArray[np.float64]:
    """Each seat's chance of winning. Fog is filled in from this one observation: `Tracker.likely()` knows more."""

@final
class Features:
    """Turns one seat's observations into the features that an environment gives. Make one for each game.

    Without a `shape`, boards are padded as an environment pads them.
    """

    def __new__(
        cls, features: str = "memory", shape: _Shape | None = None, dtype: DTypeLike = "float32"
    ) -> Features: ...
    def observe(self, observation: Observation) -> None:
        """Takes in the next observation. Turns may be skipped or repeated."""

    def arrays(self) -> Arrays:
        """The `planes`, `numbers` and `action_mask` as they are now."""

    def __getnewargs__(self) -> tuple[str, _Shape | None, str]: ...
    @property
    def planes(self) -> list[str]:
        """The name of each plane."""

    @property
    def numbers(self) -> list[str]:
        """The name of each number."""

def encode(actions: ArrayLike, shape: _Shape) -> NDArray[np.int64]:
    """The index of each action of five integers, on boards that are padded to `shape`."""

def decode(indices: ArrayLike, shape: _Shape) -> NDArray[np.int64]:
    """The five integers of each index, on boards that are padded to `shape`."""

def symmetry_sources(index: int, shape: _Shape) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where each tile and each action of the image comes from, under the symmetry at `index`."""

def score_of_sets(counts: Sequence[int]) -> tuple[float, float, float]:
    """The arena's score and its 95% interval, given how many sets ended with each number of points from 0 up."""

def teams_of(variant: str) -> list[int]:
    """The first seat of each seat's team in `variant`."""

@final
class Human:
    """The league bot, as an agent or an adviser. It remembers one game, and an earlier turn begins a new one."""

    def __new__(cls, effort: _Effort = "fast", seed: int = 0) -> Human: ...
    def observe(self, observation: Observation) -> None:
        """Shows it a turn on which it is not asked to act."""

    def act(self, observation: Observation) -> Action:
        """Its action. It fills in the observation's explanation, if that has one."""

    def advise(self, observation: Observation) -> tuple[Action, Explanation]:
        """Its action, and why."""

@final
class Replay:
    """A recorded game."""

    def arrays(self, seat: int, shape: _Shape | None = None) -> Arrays:
        """The arrays of an environment for each turn that `seat` began alive, padded to `shape`, with its `action`."""

    def features(
        self, seat: int, features: str = "memory", shape: _Shape | None = None, dtype: DTypeLike = "float32"
    ) -> Arrays:
        """The features of an environment for each turn that `seat` began alive, with the index of its `action`."""

    def observation(self, seat: int, turn: int, *, fog: bool = True) -> Observation:
        """What `seat` was told on `turn`, or without `fog` the whole board."""

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Writes it in our format, gzipped if the name ends in `.gz`. A failure keeps the old file.

        Without `force` it replaces only one of our replays, and none that another run is writing.
        """

    @property
    def players(self) -> list[str]:
        """The name in each seat."""

    @property
    def turns(self) -> int:
        """The number of steps recorded."""

    @property
    def shape(self) -> _Shape:
        """The board's height and width."""

    @property
    def winner(self) -> int | None:
        """The winner, or the first living seat of the winning team. None is a draw, or a record that stops early."""

    @property
    def scores(self) -> NDArray[np.float64] | None:
        """The league's score for each seat, unless the record stops early."""

    @property
    def warnings(self) -> list[str]:
        """Why this may not be the game that was played, as `load_replay` warns. It is empty for a sound replay."""

def load_replay(path: str | PathLike[str], league: str | None = None) -> Replay:
    """Reads a replay of ours, of the league or of generals.io, known by its content.

    It plays the game through, and warns if that may not be the game that was played. The league's JSON names no
    release, so it is read under `league`, or else under the release with which it agrees.
    """

@final
class Mistake:
    """One action, or a run of them, that cost a seat some of its chance of winning."""

    @property
    def turn(self) -> int:
        """The turn on which it began."""

    @property
    def turns(self) -> int:
        """The turns that it went on for."""

    @property
    def played(self) -> Action:
        """What the seat did on that turn."""

    @property
    def better(self) -> Action:
        """What `human` would have done, seeing only what the seat saw."""

    @property
    def plan(self) -> str:
        """The name of the plan that `better` begins."""

    @property
    def cost(self) -> float:
        """In points of win probability, of which a game has 100."""

    @property
    def margin(self) -> float:
        """Half the width of the cost's 95% interval."""

    @property
    def kind(self) -> str:
        """What it came to, such as `missed kill` or `idle run`."""

    @property
    def summary(self) -> str:
        """One sentence about it."""

@final
class Review:
    """What one seat got wrong in one game."""

    @property
    def mistakes(self) -> list[Mistake]:
        """The costliest first."""

    @property
    def bad_luck(self) -> list[Mistake]:
        """What was costly only because of what the fog hid."""

def review(replay: Replay, seat: int, *, playouts: int = 16, seed: int = 0) -> Review:
    """The costliest mistakes of `seat`, each measured by so many pairs of `playouts`. It takes seconds."""

@final
class Games:
    """The games behind every environment."""

    def __new__(
        cls,
        *,
        variant: str,
        league: str,
        games: int,
        seats: Sequence[int] | None,
        has_seat_axis: bool,
        pool: Sequence[tuple[Sequence[str | None], float]],
        starts: Sequence[Observation],
        features: str | None,
        dtype: DTypeLike,
        teacher: str | None,
        shaping: float | None,
        autoreset: bool,
        max_turns: int | None,
        threads: int | None,
        record: bool,
    ) -> Games: ...
    def reset(self, seed: int | Sequence[int | None] | None, mask: ArrayLike | None, kept: Arrays | None) -> _Stepped:
        """Begins a new game wherever `mask` is true, or everywhere without one. `kept` has arrays to reuse."""

    def step(self, actions: ArrayLike, kept: Arrays | None) -> _Stepped:
        """Plays a turn of each game."""

    def ask_guests(self, line_up: int, policy: Policy) -> None:
        """Has `policy` choose for the guests in the games of the pool's `line_up`, if there are any."""

    def state(self) -> NDArray[Any]:
        """The planes of the true board, for each row."""

    def ending(self, index: int) -> tuple[str, int, list[float], list[int]]:
        """Why the game at `index` has ended, its last turn, and each seat's score and place."""

    def observation(self, index: int, seat: int | None, fog: bool) -> Observation:
        """What one of the caller's seats sees in the game at `index`."""

    def snapshot(self) -> str:
        """Where the games stand."""

    def restore(self, snapshot: str) -> None:
        """Goes on from a `snapshot`."""

    def replay(self, index: int) -> Replay:
        """The game at `index` so far."""

    @property
    def axes(self) -> list[int]:
        """The axes of the rewards: the games, and the caller's seats unless it asked for just one."""

    @property
    def max_turns(self) -> int:
        """The last turn that a game can reach."""

    @property
    def shape(self) -> _Shape:
        """The height and width to which boards are padded."""

    @property
    def seat_count(self) -> int:
        """The number of seats in a game."""

def play_web_socket(observe: _Callback | None, act: _Callback, url: str | None) -> list[float] | None:
    """Plays one game over a WebSocket."""

def play_stdio(observe: _Callback | None, act: _Callback, league: str, building: bool) -> list[float] | None:
    """Plays one game over standard input and output."""
