import contextlib
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import generals_rs

# These calls are what the type checker exists to refuse.
gr: Any = generals_rs
BOARD = gr.Observation.parse("aG5 . M bG1")


def begun(**options: Any) -> Any:
    env = gr.VecEnv(num_envs=2, opponent="passive", **options)
    env.reset(seed=0)
    return env


def read(**changes: object) -> object:
    return gr.Observation.from_arrays(BOARD.arrays() | changes)


CASES: dict[str, Callable[[], object]] = {
    'unknown variant "chess"': lambda: gr.VecEnv("chess"),
    "the name of a variant, but found 3": lambda: gr.parallel_env(3),
    "as text": lambda: gr.VecEnv(league=0.7),
    "has no 2v2": lambda: gr.VecEnv("2v2", league="0.3"),
    'the nearest is "hunter"': lambda: gr.VecEnv(opponent="huntr"),
    "a player's name": lambda: gr.VecEnv(opponent=None),
    "2 opponents for 1 other seats": lambda: gr.VecEnv(opponent=["human", "human"]),
    "only built-in players": lambda: gr.VecEnv(opponent="stdio:bot"),
    "a whole number from 0, but found -1": lambda: gr.VecEnv(num_envs=-1),
    "outside the limits of 1 to 65536": lambda: gr.VecEnv(num_envs=10**12),
    "rising numbers below 2": lambda: gr.VecEnv(seats=2),
    "a seed from 0": lambda: gr.VecEnv().reset(seed=-1),
    "seeds has 1 entries for 2 games": lambda: begun().reset(seed=[1]),
    "a seed or None for each game, but found [1, 'x']": lambda: begun().reset(seed=[1, "x"]),
    "reset_mask has 1 entries for 2 games": lambda: begun().reset(options={"reset_mask": [True]}),
    "True or False for each game": lambda: begun().reset(options={"reset_mask": [0, 1]}),
    "the only option is reset_mask": lambda: begun().reset(options={"mask": [True, False]}),
    "no game has begun": lambda: gr.VecEnv(num_envs=2).reset(options={"reset_mask": [True, False]}),
    "call reset first": lambda: gr.VecEnv().step([gr.PASS]),
    "the shape [5], not [2, 5]": lambda: begun().step(gr.PASS),
    "whole numbers, not float64": lambda: begun().step(np.ones((2, 5))),
    "actions is not an array": lambda: begun().step([gr.PASS, [1]]),
    "game 1: the action's direction is 4": lambda: begun().step([gr.PASS, (0, 0, 0, 4, 0)]),
    "no game 2 among 2": lambda: begun().observation(2),
    "not the caller's": lambda: begun().observation(0, seat=1),
    "record=True": lambda: begun().replay(),
    "no game is under way": lambda: gr.parallel_env().step({}),
    "line 1": lambda: gr.Observation.parse("aG1 x!"),
    "past the limit of 50002": lambda: read(turn=50_003),
    "expected an Observation": lambda: gr.gather("aG1", (0, 0), 3),
    "a tile as (row, column), but found (-1, 0)": lambda: gr.gather(BOARD, (-1, 0), 3),
    "(5, 5)": lambda: gr.gather(BOARD, (5, 5), 3),
    "a grid of numbers": lambda: gr.plan_round(BOARD, values=[1, 2]),
    "100 million": lambda: gr.Human(10**18),
    "observed nothing": lambda: gr.Tracker().heat(1),
    "does not fit": lambda: BOARD.arrays((1, 1)),
    'no "shape"': lambda: gr.Observation.from_arrays({}),
    "rules has the shape [2, 13]": lambda: gr.Observation.from_arrays(begun().reset()[0]),
    "none that this version knows": lambda: read(rules=[9] * 13),
    "other rules or seats than those of castles": lambda: gr.Observation.from_arrays(BOARD.arrays(), "castles"),
    "of release 0.7, not 0.3": lambda: gr.Observation.from_arrays(BOARD.arrays(), league="0.3"),
    "unknown terrain 9": lambda: read(type_grid=[[9, 1, 1, 1]]),
    "owner_grid cannot hold -1": lambda: read(owner_grid=[[-1, 0, 0, 0]]),
    "army_grid has the shape [1, 1]": lambda: read(army_grid=[[1]]),
    "nowhere.json": lambda: gr.load_replay("nowhere.json"),
    '"memory" or "inference", not "fog"': lambda: gr.VecEnv(features="fog"),
    "the dtype float32 or uint8": lambda: gr.VecEnv(features="memory", dtype=np.float64),
    "game 1: the index 4762 is not from 0 to 4761": lambda: begun(features="memory").step([0, 4762]),
    "the shape [2, 5], not [2]": lambda: begun(features="memory").step([gr.PASS] * 2),
    "weights must be finite": lambda: gr.VecEnv(opponent={"hunter": 0}),
    "a number for each weight": lambda: gr.VecEnv(opponent={"hunter": "often"}),
    "a multiple of the caller's seats, but is 3": lambda: gr.VecEnv(num_envs=3, opponent="self", flat_seats=True),
    "a list of Observations without fog": lambda: gr.VecEnv(starts=["aG1 bG1"]),
    "start 0 has other seats": lambda: gr.VecEnv("ffa", starts=[BOARD]),
    'unknown player "nobody"': lambda: gr.VecEnv(teacher="nobody"),
    "the render_mode is": lambda: gr.VecEnv(render_mode="human"),
    "needs the option features": lambda: gr.gym_env().action_masks(),
    "features have observed nothing": lambda: gr.Features().arrays(),
    "does not fit arrays for 1 \u00d7 2": lambda: gr.Features(shape=(1, 2)).observe(BOARD),
    "action 0: the action's row is 3": lambda: gr.encode([0, 3, 0, 0, 0], (2, 2)),
    "action 1: the index -1": lambda: gr.decode([0, -1], (2, 2)),
    "no symmetry 8": lambda: gr.Symmetry(8).actions(0, (2, 2)),
    "which have planes": lambda: gr.Symmetry(1).features(BOARD.arrays()),
    "games must be a multiple": lambda: gr.evaluate(print, games=3),
    "the policy gave the shape ()": lambda: gr.evaluate(lambda _: 0, games=2),
    "expected a policy": lambda: gr.run(gr.Human(), features="memory"),
    "Put your policy in the pool": lambda: gr.VecEnv(opponent={"self": 1, "hunter": 1}),
    "a policy or a pool, but found [None]": lambda: gr.VecEnv(opponent=[None]),
    "the caller has every seat": lambda: gr.gym_env(opponent="self"),
    "seats is an option of VecEnv that cannot be set here": lambda: gr.gym_env(seats=1),
    "no row 2 among 2": lambda: gr.parallel_env()._vector.observation(2),
    "seed must be a whole number": lambda: gr.evaluate(print, seed=None),
    "not that of planes of 2 by 2": lambda: gr.Symmetry(1).features({"planes": np.eye(2), "action_mask": np.ones(99)}),
    "an act method": lambda: gr.run(3),
    "ws://HOST:PORT/PATH": lambda: gr.run(gr.Human(), "nonsense"),
}


@pytest.mark.parametrize("cause", CASES)
def test_bad_input_is_a_value_error_that_names_the_cause(cause: str) -> None:
    with pytest.raises(ValueError, match=re.escape(cause)):
        CASES[cause]()


def test_a_refused_step_plays_no_game() -> None:
    env = begun()
    with pytest.raises(ValueError, match="kind"):
        env.step([gr.PASS, (3, 0, 0, 0, 0)])
    assert env.observation(0).turn == 0


def test_no_position_however_odd_raises_anything_else() -> None:
    random = np.random.default_rng(0)
    words = [".", ".", "M", "?", "^", "C40", "a0", "a9", "b7", "c1", "aG3", "bG1000000000", "aC2", "cG1"]
    tracker, human = gr.Tracker(), gr.Human(2000)
    asks = [tracker.observe, human.act, gr.win_chance, gr.threats, gr.defence, gr.plan_round]
    asks += [lambda board: gr.plan_opening(board, effort=2000), lambda board: gr.gather(board, (0, 0), 2**32 - 1)]
    answered = 0
    for _ in range(300):
        rows = random.choice(words, random.integers(1, 4, 2))
        text = f"turn: {random.choice([0, 49, 300, 50_002])}\n" + "\n".join(map(" ".join, rows))
        for ask in asks:
            with contextlib.suppress(ValueError):
                ask(gr.Observation.parse(text))
                answered += 1
    assert answered > 1000
