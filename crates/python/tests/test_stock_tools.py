"""The usual trainers and wrappers take the environments as they are."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
import supersuit
import torch
from gymnasium.wrappers import vector as wrappers
from pettingzoo.test.state_test import test_parallel_env as check_state
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import generals_rs as gr

OPTIONS: Any = {"opponent": "expander", "max_turns": 20}

RAY = """
import ray, generals_rs as gr

@ray.remote
class Worker:
    def play(self, env, tracker, turns):
        for _ in range(turns):
            env.step([gr.PASS] * 2)
            tracker.observe(env.observation(1))
        return env, tracker

env, tracker = gr.VecEnv(num_envs=2, opponent="expander", threads=1), gr.Tracker()
env.reset(seed=1)
ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=10**8, _node_ip_address="127.0.0.1")
sent = env, tracker
for worker in Worker.remote(), Worker.remote():
    sent = ray.get(worker.play.remote(*sent, 30))
for _ in range(60):
    env.step([gr.PASS] * 2)
    tracker.observe(env.observation(1))
assert str(sent[0].observation(1, fog=False)) == str(env.observation(1, fog=False))
assert (sent[1].heat(1) == tracker.heat(1)).all()
"""


def train(algorithm: Any, env: Any) -> Any:
    model = algorithm("MultiInputPolicy", env, n_steps=24, batch_size=24, n_epochs=1, device="cpu")
    before = model.policy.value_net.weight.clone()
    model.learn(24)
    assert torch.isfinite(model.policy.value_net.weight).all()
    assert not torch.equal(before, model.policy.value_net.weight)
    return model


@pytest.mark.parametrize("features", [None, "memory"])
def test_ppo_trains(features: str | None) -> None:
    train(PPO, gr.gym_env(features=features, **OPTIONS))


def test_maskable_ppo_trains_on_the_registered_id_and_takes_only_legal_actions() -> None:
    buffer = train(MaskablePPO, make_vec_env("Generals-v0", 2, env_kwargs=OPTIONS)).rollout_buffer
    assert np.take_along_axis(buffer.observations["action_mask"], buffer.actions.astype(int), axis=-1).all()


@pytest.mark.parametrize("processes", [0, 2])
def test_supersuit_makes_a_batch_of_self_play_for_ppo(processes: int) -> None:
    env = supersuit.pettingzoo_env_to_vec_env_v1(gr.parallel_env(features="memory", max_turns=20))
    env = supersuit.concat_vec_envs_v1(env, 2, num_cpus=processes, base_class="stable_baselines3")
    assert train(PPO, env).num_timesteps == 24 * 4
    env.close()


@pytest.mark.parametrize("options", [OPTIONS, {"opponent": "self", "flat_seats": True, "max_turns": 20}])
def test_gymnasiums_vector_wrappers_take_a_batch(options: dict[str, Any]) -> None:
    env: Any = gymnasium.make_vec("Generals-v0", 4, render_mode="ansi", **options)
    assert isinstance(env, gr.VecEnv)
    env = wrappers.FlattenObservation(wrappers.FilterObservation(env, ["numbers"]))
    env = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(wrappers.NormalizeReward(env)))
    env.reset(seed=[1, 2, 3, 4])
    for _ in range(20):
        observations, *_, infos = env.step(env.action_space.sample())
    assert observations in env.observation_space
    assert [(info["episode"]["l"], info["reason"]) for info in infos] == [(20, "turn limit")] * 4
    assert len(env.render()) == 4


def test_gymnasiums_own_worker_processes_play_the_games_of_a_batch() -> None:
    ours = gymnasium.make_vec("Generals-v0", 2, **OPTIONS)
    theirs = gymnasium.make_vec("Generals-v0", 2, "async", **OPTIONS)
    np.testing.assert_equal(ours.reset(seed=3)[0], theirs.reset(seed=3)[0])
    for _ in range(25):
        np.testing.assert_equal(ours.step(actions := ours.action_space.sample())[:4], theirs.step(actions)[:4])
    theirs.close()


def test_pettingzoos_state_and_masks() -> None:
    check_state(env := gr.parallel_env("ffa-3", features="memory"))
    observations, _ = env.reset(seed=0)
    for _ in range(10):
        observations = env.step(
            {it: env.action_space(it).sample(observations[it]["action_mask"]) for it in env.agents}
        )[0]
    assert env.state()[:3].sum() > 3


def test_games_travel_between_two_workers_of_a_local_ray(tmp_path: Path) -> None:
    """Ray stays on loopback. Without a cluster's file it would ask the clouds' metadata services where it runs."""
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    local = {"HOME": str(tmp_path), "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    subprocess.run([sys.executable, "-c", RAY], env=os.environ | local, check=True)
