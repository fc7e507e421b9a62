"""Measures the steps a second of self-play with both seats' arrays, and the peak memory as it goes.

python benchmark.py [MILLIONS_OF_STEPS]
"""

import resource
import sys
import time

import numpy as np
from numpy.typing import NDArray

import generals_rs as gr

GAMES, TURNS = 256, 400


def random_moves(mask: NDArray[np.bool_], random: np.random.Generator) -> NDArray[np.int64]:
    """A legal move for each seat of each game, if it has one."""
    draws = mask[:, :, :4] * random.integers(1, 256, mask[:, :, :4].shape, np.uint8)
    direction, row, column = np.unravel_index(draws.reshape(GAMES, 2, -1).argmax(axis=2), draws.shape[2:])
    return np.stack([0 * row, row, column, direction, 0 * row], axis=2)


def script(env: gr.VecEnv) -> list[NDArray[np.int64]]:
    """Actions for the games of seed 0. They are chosen beforehand, so that only the environment is timed."""
    random, actions, (observations, _) = np.random.default_rng(0), [], env.reset(seed=0)
    for _ in range(TURNS):
        actions.append(random_moves(observations["mask"], random))
        observations = env.step(actions[-1])[0]
    return actions


def measure(env: gr.VecEnv, actions: list[NDArray[np.int64]], passes: int) -> str:
    wall, cpu, steps = time.perf_counter(), time.process_time(), passes * GAMES * TURNS
    for _ in range(passes):
        env.reset(seed=0)
        for action in actions:
            env.step(action)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{steps:,} steps: {steps / wall:,.0f} a second, {steps / cpu:,.0f} a CPU second, {peak:.1f} MiB at most"


if __name__ == "__main__":
    env = gr.VecEnv("competition", GAMES, "self")
    actions = script(env)
    for _ in range(int(sys.argv[1]) if sys.argv[1:] else 10):
        print(measure(env, actions, passes=10))
