"""Measures the steps a second of 256 duels with both seats' observations, in each form, and the peak memory.

python benchmark.py [ROUNDS]
"""

import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import generals_rs as gr

GAMES, TURNS = 256, 400
# The loop over trackers is so slow that it gets fewer games.
TRACKED_GAMES = 16

Script = list[NDArray[np.int64]]


def random_script() -> Script:
    """Legal moves for the games of seed 0. They are chosen beforehand, so that only the environment is timed."""
    env, random, script = gr.VecEnv("competition", GAMES, "self"), np.random.default_rng(0), []
    observations, _ = env.reset(seed=0)
    for _ in range(TURNS):
        moves = observations["mask"][:, :, :4]
        draws = moves * random.integers(1, 256, moves.shape, np.uint8)
        direction, row, column = np.unravel_index(draws.reshape(GAMES, 2, -1).argmax(axis=2), draws.shape[2:])
        script.append(np.stack([0 * row, row, column, direction, 0 * row], axis=2))
        observations = env.step(script[-1])[0]
    return script


def play(env: gr.VecEnv, script: Script) -> int:
    env.reset(seed=0)
    for actions in script:
        env.step(actions)
    return env.num_envs * len(script)


def play_with_trackers(script: Script) -> int:
    """What a trainer does without the `inference` features, to get the remembered board and the chances."""
    env = gr.VecEnv("competition", TRACKED_GAMES, "self")
    trackers = {(game, seat): gr.Tracker() for game in range(TRACKED_GAMES) for seat in (0, 1)}
    env.reset(seed=0)
    for actions in script:
        env.step(actions[:TRACKED_GAMES])
        for (game, seat), tracker in trackers.items():
            tracker.observe(seen := env.observation(game, seat))
            tracker.remembered().arrays(env.shape)
            for opponent in seen.opponents:
                tracker.heat(opponent)
                tracker.land_chances(opponent)
    return TRACKED_GAMES * len(script)


def cases() -> dict[str, Callable[[], int]]:
    """Each plays the same games, and gives its number of steps."""
    script = random_script()

    def case(**options: Any) -> Callable[[], int]:
        env = gr.VecEnv("competition", GAMES, "self", **options)
        return partial(play, env, [gr.encode(it, env.shape) for it in script] if "features" in options else script)

    return {
        "grids": case(),
        "grids, copy=False": case(copy=False),
        "memory, uint8": case(features="memory", dtype=np.uint8, copy=False),
        "memory, float32": case(features="memory", copy=False),
        "inference, uint8": case(features="inference", dtype=np.uint8, copy=False),
        "a loop over Tracker": partial(play_with_trackers, script),
    }


def measure(cases: dict[str, Callable[[], int]], rounds: int) -> None:
    """The cases take turns, so that a busy spell of the machine slows all alike."""
    speeds: dict[str, list[float]] = {name: [] for name in cases}
    for number in range(1, rounds + 1):
        for name, case in cases.items():
            start = time.perf_counter()
            speeds[name].append(case() / (time.perf_counter() - start))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Round {number}: {peak:.0f} MiB at most", file=sys.stderr)
    for name, each in speeds.items():
        print(f"{name:22}{np.median(each):10,.0f} steps a second")


if __name__ == "__main__":
    measure(cases(), int(sys.argv[1]) if sys.argv[1:] else 9)
