"""Gymnasium's rules for seeds, resets and the end of an episode."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from gymnasium.vector import SyncVectorEnv

import generals_rs as gr

MAKERS: dict[str, Callable[[], Any]] = {"vector": gr.VecEnv, "gym": gr.gym_env, "zoo": gr.parallel_env}


def seeds_played(kind: str, seed: int | None) -> list[int]:
    """Those of the first six games of one environment."""
    env = MAKERS[kind]()
    infos = [env.reset(seed=seed)[1], *(env.reset()[1] for _ in range(5))]
    return [np.asarray(info.get("seat_0", info)["seed"]).item() for info in infos]


@pytest.mark.parametrize("kind", MAKERS)
def test_workers_share_no_game_and_a_seed_repeats_all_of_its_games(kind: str) -> None:
    workers = [seeds_played(kind, seed) for seed in (0, 1, 2, None, None)]
    assert len({seed for seeds in workers for seed in seeds}) == 30
    assert workers[1][0] == 1
    assert workers[1] == seeds_played(kind, 1)


def test_a_batch_plays_the_games_of_gymnasiums_own_batch_of_single_environments() -> None:
    ours = gr.VecEnv(num_envs=3, opponent="passive", max_turns=2)
    theirs: Any = SyncVectorEnv([lambda: gr.gym_env(opponent="passive", max_turns=2)] * 3)
    np.testing.assert_equal(ours.reset(seed=4)[0], theirs.reset(seed=4)[0])
    passes, mask = np.array([gr.PASS] * 3), np.array([True, False, True])
    for turn in range(9):
        np.testing.assert_equal(ours.step(passes)[:4], theirs.step(passes)[:4])
        if turn in (1, 5):
            seen = [env.reset(seed=[None, 8, 70], options={"reset_mask": mask}) for env in (ours, theirs)]
            np.testing.assert_equal(seen[0][0], seen[1][0])
            np.testing.assert_equal(seen[0][1]["_seed"], seen[1][1]["_seed"])


def test_a_list_gives_each_game_its_seed_and_a_missing_first_one_is_random() -> None:
    seeds = [gr.VecEnv(num_envs=3).reset(seed=[40, None, 7])[1]["seed"].tolist() for _ in range(2)]
    assert seeds[0][::2] == seeds[1][::2] == [40, 7]
    assert seeds[0][1] != seeds[1][1]


def test_a_single_game_that_has_ended_waits_for_a_reset() -> None:
    env = gr.gym_env(opponent="passive", max_turns=1)
    env.reset(seed=1)
    assert env.step(gr.PASS)[3]
    with pytest.raises(ValueError, match="call reset"):
        env.step(gr.PASS)
    assert env.reset()[0]["turn"] == 0
