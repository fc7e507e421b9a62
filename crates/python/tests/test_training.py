"""Features, pools, and what critics and curricula need."""

import json
import shlex
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Tool

import generals_rs as gr

RECORDER = """
import numpy as np, generals_rs as gr

seen, random = [], np.random.default_rng(0)

def policy(batch):
    seen.append(batch)
    return [random.choice(np.flatnonzero(batch["action_mask"][0]))]

gr.run(policy, features="inference")
np.savez("seen.npz", **{name: np.concatenate([batch[name] for batch in seen]) for name in seen[0]})
"""


def first_legal(batch: gr.Arrays) -> Any:
    return batch["action_mask"].argmax(axis=1)


def passes(batch: gr.Arrays) -> Any:
    return [batch["action_mask"].shape[1] - 1] * len(batch["action_mask"])


@pytest.mark.parametrize("variant", ["castles", "ffa-3", "2v2"])
def test_features_are_equal_over_a_websocket_in_an_environment_and_from_its_replay(
    generals: Tool, tmp_path: Path, variant: str
) -> None:
    (tmp_path / "bot.py").write_text(RECORDER)
    bot, turns = f"ws:{shlex.join([sys.executable, 'bot.py'])}", 120
    others = ["expander"] * {"castles": 1, "ffa-3": 2, "2v2": 3}[variant]
    flags = ["--variant", variant, "--seed", 5, "--max-turns", turns, "--deadline", 60_000, "--replay", "league.json"]
    generals("play", bot, *others, *flags)
    actions = gr.load_replay(tmp_path / "league.json").features(0)["action"]

    env = gr.VecEnv(variant, 1, "expander", features="inference", max_turns=turns, record=True)
    batches = [env.reset(seed=5)[0], *(env.step([action])[0] for action in actions)]
    env.replay().save(tmp_path / "env.json")
    from_replay = gr.load_replay(tmp_path / "env.json").features(0, "inference")
    with np.load(tmp_path / "seen.npz") as over_socket:
        for name in batches[0]:
            in_env = np.concatenate([batch[name] for batch in batches[:turns]])
            np.testing.assert_array_equal(over_socket[name][:turns], in_env, name)
            np.testing.assert_array_equal(from_replay[name], in_env, name)
    assert len(np.unique(actions)) > 20


def test_bytes_are_the_floats_times_255_and_every_feature_has_a_name() -> None:
    floats, names = gr.gym_env(features="inference").reset(seed=1)[0], gr.Features("inference")
    octets = gr.gym_env(features="inference", dtype=np.uint8).reset(seed=1)[0]
    np.testing.assert_array_equal(floats["planes"], octets["planes"] / np.float32(255))
    assert (len(set(names.planes)), len(set(names.numbers))) == (len(floats["planes"]), len(floats["numbers"]))


def test_an_index_stands_for_one_action() -> None:
    indices = np.arange(9 * 6 + 1).reshape(5, 11)
    np.testing.assert_array_equal(gr.encode(gr.decode(indices, (2, 3)), (2, 3)), indices)
    assert gr.decode([5 * 6 + 4, 8 * 6, 54], (2, 3)).tolist() == [[0, 1, 1, 1, 1], [2, 0, 0, 0, 0], list(gr.PASS)]


def test_a_symmetry_turns_planes_masks_and_actions_alike() -> None:
    def seen(text: str) -> gr.Arrays:
        features = gr.Features(shape=(board := gr.Observation.parse(text)).shape)
        features.observe(board)
        return features.arrays()

    right, up = gr.encode((0, 0, 0, 3, 1), (2, 3)), gr.encode((0, 2, 0, 0, 1), (3, 2))
    original = seen("aG5 . bG1\nM a2 .") | {"action": right}
    np.testing.assert_equal(gr.SYMMETRIES[5].features(original), seen("bG1 .\n. a2\naG5 M") | {"action": up})
    assert len({symmetry.features(original)["planes"].tobytes() for symmetry in gr.SYMMETRIES}) == 8


def test_a_pool_mixes_built_in_players_and_policies() -> None:
    sizes = []

    def rival(batch: gr.Arrays) -> Any:
        sizes.append(len(batch["planes"]))
        return first_legal(batch)

    env = gr.VecEnv("competition", 40, {"passive": 1, rival: 3}, features="memory", record=True)
    observations, info = env.reset(seed=0)
    for _ in range(5):
        observations = env.step(passes(observations))[0]
    has_grown = [env.observation(game).arrays()["land"][1] > 1 for game in range(40)]
    assert has_grown == (info["opponent"] == 1).tolist()
    assert sizes == [sum(has_grown)] * 5
    assert 20 < sum(has_grown) < 40


def test_flat_seats_are_the_rows_of_the_seat_axis() -> None:
    options: Any = {"features": "memory", "teacher": "expander", "shaping": 1, "max_turns": 30}
    by_game, flat = gr.VecEnv("ffa-3", 2, "self", **options), gr.VecEnv("ffa-3", 6, "self", flat_seats=True, **options)
    info, _ = by_game.reset(seed=[4, 9])[1], flat.reset(seed=[4, 0, 0, 9, 0, 0])
    for _ in range(30):
        observations, rewards, _, truncated, info = by_game.step(actions := info["teacher"])
        step = flat.step(actions.ravel())
        assert step[0] in flat.observation_space
        np.testing.assert_equal(step[0]["planes"][4], observations["planes"][1, 1])
        np.testing.assert_equal(
            [step[1], step[3], step[4]["teacher"]], [rewards.ravel(), truncated.repeat(3), info["teacher"].ravel()]
        )
    np.testing.assert_equal(step[4]["scores"], info["scores"].repeat(3, axis=0))
    np.testing.assert_equal(flat.state()[5], by_game.state()[1, 2])
    assert flat.observation(4).seat == 1


def test_human_teaches_only_legal_actions_to_a_caller_that_strays() -> None:
    env = gr.VecEnv("castles", 2, "economist", features="memory", teacher="human")
    observations, info = env.reset(seed=3)
    for turn in range(400):
        assert observations["action_mask"][[0, 1], info["teacher"]].all()
        observations, *_, info = env.step(info["teacher"] if turn % 7 else first_legal(observations))


def test_a_start_the_true_board_and_the_ending(tmp_path: Path) -> None:
    (tmp_path / "start.txt").write_text("turn: 100\naG9 . . bG1")
    env = gr.gym_env(opponent="passive", features="memory", starts=gr.load_maps(tmp_path / "start.txt"))
    seen, enemy = env.reset()[0], gr.Features().planes.index("enemy_land")
    assert (seen["planes"][enemy].sum(), env.state()[enemy, 0, 3], env.observation(fog=False).general(1)) == (
        0,
        1,
        (0, 3),
    )
    for column in range(3):
        _, reward, terminated, _, info = env.step(gr.encode((0, 0, column, 3, 0), (23, 23)))
    assert (reward, terminated, info["reason"], info["turns"]) == (1, True, "general capture", 103)
    assert (info["scores"].tolist(), info["places"].tolist()) == ([1, -1], [1, 2])


def test_evaluate_plays_both_sides_of_each_map_in_batches_of_any_size() -> None:
    """Whoever has seat a wins at once, unless it passes."""
    options: Any = {"features": "memory", "starts": [gr.Observation.parse("aG9 bG1")], "max_turns": 1}
    for batch in (3, 256):
        result = gr.evaluate(first_legal, first_legal, 20, batch=batch, **options)
        assert (result.wins, result.draws, result.losses, result.score) == (10, 0, 10, 0.5)
    result = gr.evaluate(first_legal, passes, 20, **options)
    assert (result.wins, result.draws, result.score) == (10, 10, 0.75)
    assert result.interval[0] < 0.75 < result.interval[1]


@pytest.mark.parametrize(("variant", "games"), [("competition", 4), ("ffa-3", 6), ("2v2", 4)])
def test_evaluate_gives_the_arenas_score_and_interval(generals: Tool, variant: str, games: int) -> None:
    arena = json.loads(generals("match", "passive", "hunter", "--variant", variant, "--games", games, "--json"))
    ours = gr.evaluate(passes, "hunter", games, variant=variant, features="memory")
    assert (ours.wins, ours.draws, ours.losses) == (arena["wins"], arena["draws"], arena["losses"])
    assert (ours.score, *ours.interval) == pytest.approx(
        [arena["paired_score"][end] for end in ("value", "low", "high")]
    )
