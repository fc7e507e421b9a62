import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from conftest import VARIANTS, Tool
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import parallel_api_test, parallel_seed_test

import generals_rs as gr


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("features", [None, "inference"])
def test_pettingzoos_checks_pass(variant: str, features: str | None) -> None:
    parallel_api_test(gr.parallel_env(variant, max_turns=150, features=features), num_cycles=200)
    parallel_seed_test(lambda: gr.parallel_env(variant, features=features), num_cycles=10)


@pytest.mark.parametrize("variant", VARIANTS)
def test_gymnasiums_checks_pass(variant: str) -> None:
    check_env(gr.gym_env(variant), skip_render_check=True)
    check_env(gymnasium.make("Generals-v0", variant=variant).unwrapped)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("opponent", ["self", "hunter"])
def test_a_vector_environment_keeps_to_its_spaces(variant: str, opponent: str) -> None:
    env = gr.VecEnv(variant, 3, opponent, max_turns=5)
    assert env.reset(seed=1)[0] in env.observation_space
    for turn in [1, 2, 3, 4, 5, 0, 1]:
        observations, rewards, terminated, truncated, _ = env.step(env.action_space.sample())
        assert observations in env.observation_space
        assert rewards.shape == observations["turn"].shape
        assert (observations["turn"] == turn).all()
        assert (terminated.tolist(), truncated.tolist()) == ([False] * 3, [turn == 5] * 3)


def test_a_lost_game_is_scored_and_gymnasiums_wrappers_see_it() -> None:
    env = RecordEpisodeStatistics(gr.VecEnv(opponent="hunter"))
    env.reset(seed=1)
    terminated = np.array([False])
    while not terminated[0]:
        observations, _, terminated, _, info = env.step([gr.PASS])
    assert (info["episode"]["r"][0], observations["alive"].tolist()) == (-1, [[False, True]])
    assert env.step([gr.PASS])[0]["turn"].tolist() == [0]


@pytest.mark.parametrize(("variant", "league"), [("competition", "0.3"), ("castles", "0.7"), ("ffa", "0.7")])
def test_seeded_games_are_those_of_generals_play(generals: Tool, tmp_path: Path, variant: str, league: str) -> None:
    games, flags = [], ["--variant", variant, "--league", league, "--max-turns", 120]
    for seed in range(7, 10):
        generals("play", "hunter", "human", "--seed", seed, "--replay", f"{seed}.json", *flags)
        games.append(gr.load_replay(tmp_path / f"{seed}.json"))
    for threads in (1, 2, 3):
        env = gr.VecEnv(variant, 3, "human", league, max_turns=120, threads=threads, record=True)
        expected = [game.arrays(0, env.shape) for game in games]
        observations, _ = env.reset(seed=7)
        for turn in range(min(len(game["action"]) for game in expected)):
            for name, array in observations.items():
                np.testing.assert_array_equal(array, [game[name][turn] for game in expected], name)
            observations = env.step([game["action"][turn] for game in expected])[0]
        env.replay(2).save(tmp_path / f"on-{threads}.json.gz")
        shown = [generals("show", name, "--turn", turn) for name in ("9.json", f"on-{threads}.json.gz")]
        assert shown[0].replace("hunter", "agent") == shown[1]
        assert turn > 60


def test_the_caller_can_take_any_seats_among_named_opponents() -> None:
    env = gr.VecEnv("ffa", 2, ["hunter", "human:effort=100"], seats=[1, 3], record=True)
    observations, _ = env.reset(seed=0)
    assert observations["seat"].tolist() == [[1, 3], [1, 3]]
    assert env.replay(1).players == ["hunter", "agent", "human:effort=100", "agent"]
    assert env.observation(1, seat=3).seat == 3


def test_arrays_that_were_given_out_never_change() -> None:
    env = gr.VecEnv(opponent="hunter")
    first, _ = env.reset(seed=0)
    kept = {name: array.copy() for name, array in first.items()}
    for _ in range(10):
        env.step([gr.PASS])
    np.testing.assert_equal(first, kept)


def test_without_copies_the_same_arrays_are_written_again() -> None:
    for features in (None, "memory"):
        env, copying = (gr.VecEnv(opponent="expander", features=features, copy=copy) for copy in (False, True))
        first, _ = env.reset(seed=0)
        copying.reset(seed=0)
        for _ in range(60):
            env.step(action := env.action_space.sample())
            expected = copying.step(action)[0]
        np.testing.assert_equal(first, expected)


def test_an_environment_can_be_read_while_another_thread_steps_it() -> None:
    env, turns = gr.VecEnv(num_envs=8, opponent="human", threads=1), []
    env.reset(seed=1)
    worker = threading.Thread(target=lambda: [env.step([gr.PASS] * 8) for _ in range(30)])
    worker.start()
    while worker.is_alive():
        turns.append(env.observation(7).turn)
    assert (turns == sorted(turns), env.observation(7).turn) == (True, 30)


def test_a_game_renders_as_text_and_as_an_image() -> None:
    start, frames = gr.Observation.parse("aG1 . M C40 b1200 bG7"), {}
    for mode in ("ansi", "rgb_array"):
        env = gr.gym_env(starts=[start], render_mode=mode)
        env.reset()
        frames[mode] = env.render()
    assert str(gr.Observation.parse(frames["ansi"])) == str(start)
    assert frames["rgb_array"].shape == (23 * 16, 23 * 16, 3)
    assert len({frames["rgb_array"][:16, 16 * tile : 16 * tile + 16].tobytes() for tile in range(7)}) == 7


def test_ctrl_c_breaks_off_a_game_that_is_played_to_its_end() -> None:
    """The caller is removed on turn 121. The timer's thread can run only if the step releases the interpreter."""
    env = gr.VecEnv("ffa-8", 32, "expander")
    env.reset(seed=0)
    for _ in range(120):
        env.step([gr.PASS] * 32)
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        env.step([gr.PASS] * 32)
    assert env.observation(0).turn < 50_000


def test_numpy_is_enough_and_a_forked_environment_goes_on() -> None:
    program = """
import os, sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import generals_rs as gr
env = gr.VecEnv()
env.reset(seed=1)
if os.fork():
    os.wait()
print(env.step([gr.PASS])[0]["turn"])
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == "[1]\n[1]\n"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("del gymnasium.vector.AutoresetMode", "Dict"),
        ("gymnasium.__version__ = '0.29.1'", "needs Gymnasium 1.0 or later, and 0.29.1 is installed"),
        ("sys.modules['gymnasium'] = None", "needs Gymnasium 1.0 or later, and it cannot be imported"),
    ],
)
def test_no_version_of_gymnasium_stops_the_package(change: str, told: str) -> None:
    program = f"""
import sys, gymnasium
{change}
import generals_rs as gr
gr.VecEnv().reset(seed=1)
try:
    print(gr.gym_env().observation_space)
except ImportError as error:
    print(error)
"""
    assert told in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
