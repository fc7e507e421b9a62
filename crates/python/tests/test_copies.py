"""What is pickled or copied in mid-game goes on as the original does."""

import copy
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import REPOSITORY

import generals_rs as gr


def pickled(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def first_legal(batch: gr.Arrays) -> Any:
    return batch["action_mask"].argmax(axis=1)


COPIERS = pytest.mark.parametrize("copier", [pickled, copy.deepcopy, copy.copy])


@COPIERS
def test_a_batch_with_all_that_it_remembers(copier: Callable[[Any], Any]) -> None:
    pool = {"human": 1, first_legal: 1}
    env = gr.VecEnv("castles", 4, pool, features="inference", teacher="expander", shaping=1, max_turns=70, copy=False)
    _, info = env.reset(seed=3)
    for _ in range(100):
        info = env.step(info["teacher"])[4]
    twin = copier(env)
    for _ in range(60):
        theirs, ours = twin.step(info["teacher"]), env.step(info["teacher"])
        np.testing.assert_equal(theirs, ours)
        info = ours[4]
    assert not np.shares_memory(theirs[0]["planes"], ours[0]["planes"])


@COPIERS
@pytest.mark.parametrize(("make", "action"), [(gr.gym_env, gr.PASS), (gr.parallel_env, {})])
def test_a_single_game_before_and_after_its_reset(copier: Callable[[Any], Any], make: Any, action: Any) -> None:
    env = copier(make(starts=[gr.Observation.parse("aG1 . . . . bG1")]))
    env.reset(seed=5)
    env.step(action)
    twin = copier(env)
    np.testing.assert_equal(twin.step(action), env.step(action))
    np.testing.assert_equal(twin.reset(), env.reset())


@COPIERS
def test_observations_trackers_and_features(copier: Callable[[Any], Any]) -> None:
    replay = gr.load_replay(REPOSITORY / "crates/replay/tests/fixtures/ffa.json.gz")
    seat, watchers = replay.winner or 0, [copier(gr.Tracker()), copier(gr.Features("inference", dtype=np.uint8))]
    for turn in range(0, replay.turns, 3):
        if turn == replay.turns // 6 * 3:
            watchers += map(copier, watchers[:2])
        seen = replay.observation(seat, turn)
        for index, watcher in enumerate(watchers):
            watcher.observe(seen if index < 2 else copier(seen))
    np.testing.assert_equal(copier(seen).arrays(), seen.arrays())
    np.testing.assert_equal(watchers[2].likely().arrays(), watchers[0].likely().arrays())
    np.testing.assert_equal(watchers[3].arrays(), watchers[1].arrays())


@COPIERS
@pytest.mark.parametrize("name", ["ffa.json.gz", "v1/replay.json"])
def test_a_replay(copier: Callable[[Any], Any], name: str) -> None:
    replay = gr.load_replay(REPOSITORY / "crates/replay/tests/fixtures" / name)
    twin = copier(replay)
    np.testing.assert_equal(
        [twin.arrays(1), twin.scores, twin.players], [replay.arrays(1), replay.scores, replay.players]
    )


def test_a_later_change_to_the_list_of_starts_does_not_reach_a_copy() -> None:
    env = gr.VecEnv(starts=(starts := [gr.Observation.parse("aG5 . bG1")]))
    env.reset(seed=1)
    starts[0] = gr.Observation.parse("aG5 . . bG1")
    assert pickled(env).observation().shape == (1, 3)


def test_pickles_of_version_1_open() -> None:
    env, tracker, features, seen = pickle.loads((Path(__file__).parent / "v1.pickle").read_bytes())
    assert str(env.observation()) == str(seen)
    assert (seen.turn, tracker.guess(1), features.arrays()["planes"][0].sum()) == (2, (0, 4), 3)


def test_a_later_version_is_refused() -> None:
    for value in (gr.VecEnv(), gr.Observation.parse("aG1 bG1")):
        with pytest.raises(ValueError, match="version 9"):
            pickle.loads(pickle.dumps(value).replace(b'"version":1', b'"version":9'))
